<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectFat" material="wood" x="2.5" y="-3.285" rotation="0" />
    <TNT type="TNT" x="2.5" y="-2.74" rotation="0" />
    <Pig type="BasicSmall" x="0.9" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="stone" x="0.19" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="1.61" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="0.9" y="-2.54" rotation="0" />
    <Block type="TriangleHole" material="ice" x="0.9" y="-2.01" rotation="0" />
    <Pig type="BasicSmall" x="4.1" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="stone" x="3.39" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="4.81" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="4.1" y="-2.54" rotation="0" />
    <Block type="TriangleHole" material="ice" x="4.1" y="-2.01" rotation="0" />
  </GameObjects>
</Level>
