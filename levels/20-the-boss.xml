<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdBlack" />
    <Bird type="BirdBlack" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="SquareHole" material="stone" x="0" y="-3.08" rotation="0" />
    <Block type="SquareHole" material="wood" x="0" y="-2.24" rotation="0" />
    <Block type="SquareHole" material="stone" x="0" y="-1.4" rotation="0" />
    <Block type="TriangleHole" material="ice" x="0" y="-0.56" rotation="0" />
    <Pig type="BasicBig" x="2.4" y="-3.015" rotation="0" />
    <Block type="RectMedium" material="stone" x="1.5" y="-2.66" rotation="90" />
    <Block type="RectMedium" material="stone" x="3.3" y="-2.66" rotation="90" />
    <Block type="RectBig" material="wood" x="2.4" y="-1.71" rotation="0" />
    <TNT type="TNT" x="2.4" y="-1.27" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.69" y="-1.175" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.11" y="-1.175" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.4" y="-0.64" rotation="0" />
    <Block type="Triangle" material="stone" x="1.985" y="-0.12" rotation="90" />
    <Block type="Triangle" material="stone" x="2.815" y="-0.12" rotation="0" />
    <Block type="RectFat" material="wood" x="7.3" y="-1.285" rotation="0" />
    <Pig type="BasicSmall" x="7.3" y="-0.845" rotation="0" />
    <Platform type="Platform" x="7.3" y="-3.25" rotation="0" scaleX="3.75" scaleY="0.781" />
    <Platform type="Platform" x="7.3" y="-2.75" rotation="0" scaleX="3.125" scaleY="0.781" />
    <Platform type="Platform" x="7.3" y="-2.25" rotation="0" scaleX="2.5" scaleY="0.781" />
    <Platform type="Platform" x="7.3" y="-1.75" rotation="0" scaleX="1.875" scaleY="0.781" />
  </GameObjects>
</Level>
