<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdBlack" />
    <Bird type="BirdWhite" />
    <Bird type="BirdBlue" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="-2.2" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="wood" x="-2.91" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="-1.49" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="-2.2" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="wood" x="-2.91" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="-1.49" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="-2.2" y="-1.47" rotation="0" />
    <Block type="SquareTiny" material="stone" x="-2.82" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="stone" x="-2.2" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="stone" x="-1.58" y="-1.255" rotation="0" />
    <Pig type="BasicMedium" x="3" y="-3.12" rotation="0" />
    <Block type="RectFat" material="stone" x="2.2" y="-3.075" rotation="90" />
    <Block type="RectFat" material="stone" x="3.8" y="-3.075" rotation="90" />
    <Block type="RectBig" material="stone" x="3" y="-2.54" rotation="0" />
    <Block type="Circle" material="wood" x="3" y="-2.055" rotation="0" />
    <Pig type="BasicSmall" x="8" y="-1.775" rotation="0" />
    <Block type="RectSmall" material="ice" x="7.29" y="-1.575" rotation="90" />
    <Block type="RectSmall" material="ice" x="8.71" y="-1.575" rotation="90" />
    <Block type="RectMedium" material="ice" x="8" y="-1.04" rotation="0" />
    <Block type="RectSmall" material="ice" x="7.29" y="-0.505" rotation="90" />
    <Block type="RectSmall" material="ice" x="8.71" y="-0.505" rotation="90" />
    <Block type="RectMedium" material="ice" x="8" y="0.03" rotation="0" />
    <Block type="TriangleHole" material="wood" x="8" y="0.56" rotation="0" />
    <Platform type="Platform" x="0.3" y="-2.5" rotation="0" scaleX="0.781" scaleY="3.125" />
    <Platform type="Platform" x="8" y="-3.25" rotation="0" scaleX="4.688" scaleY="0.781" />
    <Platform type="Platform" x="8" y="-2.75" rotation="0" scaleX="4.063" scaleY="0.781" />
    <Platform type="Platform" x="8" y="-2.25" rotation="0" scaleX="3.438" scaleY="0.781" />
  </GameObjects>
</Level>
