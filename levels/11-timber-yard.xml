<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdYellow" />
    <Bird type="BirdYellow" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectBig" material="wood" x="0" y="-2.47" rotation="90" />
    <Block type="RectBig" material="wood" x="0.5" y="-2.47" rotation="90" />
    <Block type="RectSmall" material="wood" x="0.25" y="-1.33" rotation="0" />
    <Pig type="BasicSmall" x="2.4" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.69" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.11" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.4" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.69" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.11" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.4" y="-1.47" rotation="0" />
    <Block type="SquareTiny" material="wood" x="1.78" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="wood" x="2.4" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="wood" x="3.02" y="-1.255" rotation="0" />
    <Block type="RectFat" material="wood" x="4.1" y="-3.285" rotation="0" />
    <Block type="RectFat" material="wood" x="4.1" y="-2.855" rotation="0" />
    <Pig type="BasicSmall" x="4.1" y="-2.415" rotation="0" />
  </GameObjects>
</Level>
