<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdYellow" />
    <Bird type="BirdBlue" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="SquareHole" material="stone" x="-0.5" y="-3.08" rotation="0" />
    <TNT type="TNT" x="-0.5" y="-2.33" rotation="0" />
    <TNT type="TNT" x="1.2" y="-3.17" rotation="0" />
    <Block type="RectSmall" material="wood" x="0.49" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="1.91" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="1.2" y="-2.54" rotation="0" />
    <Pig type="BasicSmall" x="1.2" y="-2.205" rotation="0" />
    <Block type="RectSmall" material="ice" x="0.49" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="ice" x="1.91" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="ice" x="1.2" y="-1.47" rotation="0" />
    <Block type="TriangleHole" material="wood" x="1.2" y="-0.94" rotation="0" />
    <TNT type="TNT" x="2.95" y="-3.17" rotation="0" />
    <Block type="RectSmall" material="wood" x="2.24" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.66" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.95" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="ice" x="2.24" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="ice" x="3.66" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="ice" x="2.95" y="-1.47" rotation="0" />
    <Block type="TriangleHole" material="wood" x="2.95" y="-0.94" rotation="0" />
    <TNT type="TNT" x="4.7" y="-3.17" rotation="0" />
    <Block type="RectSmall" material="stone" x="3.99" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="5.41" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="stone" x="4.7" y="-2.54" rotation="0" />
    <Pig type="BasicMedium" x="4.7" y="-2.05" rotation="0" />
    <Block type="RectSmall" material="wood" x="3.99" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="5.41" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="4.7" y="-1.47" rotation="0" />
    <Block type="TriangleHole" material="wood" x="4.7" y="-0.94" rotation="0" />
    <Pig type="BasicSmall" x="6.3" y="-3.275" rotation="0" />
  </GameObjects>
</Level>
