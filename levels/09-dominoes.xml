<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
    <Bird type="BirdYellow" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectBig" material="wood" x="-1" y="-2.47" rotation="90" />
    <Block type="RectBig" material="ice" x="0.1" y="-2.47" rotation="90" />
    <Block type="RectBig" material="wood" x="1.2" y="-2.47" rotation="90" />
    <Block type="RectBig" material="ice" x="2.3" y="-2.47" rotation="90" />
    <Block type="RectBig" material="wood" x="3.4" y="-2.47" rotation="90" />
    <Block type="RectSmall" material="wood" x="4.6" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="4.6" y="-2.54" rotation="0" />
    <Pig type="BasicSmall" x="4.6" y="-2.205" rotation="0" />
    <Pig type="BasicSmall" x="1.75" y="-3.275" rotation="0" />
    <Block type="Circle" material="stone" x="6" y="-3.125" rotation="0" />
  </GameObjects>
</Level>
