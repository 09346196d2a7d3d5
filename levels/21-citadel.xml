<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdBlue" />
    <Bird type="BirdBlack" />
    <Bird type="BirdWhite" />
    <Bird type="BirdBlack" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="SquareHole" material="wood" x="-2.4" y="-3.08" rotation="0" />
    <Block type="SquareHole" material="ice" x="-2.4" y="-2.24" rotation="0" />
    <Block type="RectSmall" material="ice" x="-2.4" y="-1.71" rotation="0" />
    <Pig type="BasicSmall" x="-2.4" y="-1.375" rotation="0" />
    <Block type="RectSmall" material="stone" x="0.44" y="-2.575" rotation="90" />
    <Block type="RectSmall" material="stone" x="1.86" y="-2.575" rotation="90" />
    <Block type="RectMedium" material="stone" x="1.15" y="-2.04" rotation="0" />
    <Pig type="BasicSmall" x="1.15" y="-1.705" rotation="0" />
    <Block type="RectSmall" material="wood" x="0.44" y="-1.505" rotation="90" />
    <Block type="RectSmall" material="wood" x="1.86" y="-1.505" rotation="90" />
    <Block type="RectMedium" material="wood" x="1.15" y="-0.97" rotation="0" />
    <Block type="RectSmall" material="ice" x="0.44" y="-0.435" rotation="90" />
    <Block type="RectSmall" material="ice" x="1.86" y="-0.435" rotation="90" />
    <Block type="RectMedium" material="ice" x="1.15" y="0.1" rotation="0" />
    <Block type="TriangleHole" material="stone" x="1.15" y="0.63" rotation="0" />
    <Block type="RectSmall" material="stone" x="4.14" y="-2.575" rotation="90" />
    <Block type="RectSmall" material="stone" x="5.56" y="-2.575" rotation="90" />
    <Block type="RectMedium" material="stone" x="4.85" y="-2.04" rotation="0" />
    <Block type="RectSmall" material="wood" x="4.14" y="-1.505" rotation="90" />
    <Block type="RectSmall" material="wood" x="5.56" y="-1.505" rotation="90" />
    <Block type="RectMedium" material="wood" x="4.85" y="-0.97" rotation="0" />
    <Pig type="BasicSmall" x="4.85" y="-0.635" rotation="0" />
    <Block type="RectSmall" material="ice" x="4.14" y="-0.435" rotation="90" />
    <Block type="RectSmall" material="ice" x="5.56" y="-0.435" rotation="90" />
    <Block type="RectMedium" material="ice" x="4.85" y="0.1" rotation="0" />
    <Block type="TriangleHole" material="stone" x="4.85" y="0.63" rotation="0" />
    <Pig type="BasicBig" x="3" y="-2.515" rotation="0" />
    <Block type="RectMedium" material="stone" x="2.29" y="-2.16" rotation="90" />
    <Block type="RectMedium" material="stone" x="3.71" y="-2.16" rotation="90" />
    <Block type="RectMedium" material="stone" x="3" y="-1.21" rotation="0" />
    <TNT type="TNT" x="3" y="-0.77" rotation="0" />
    <Block type="RectSmall" material="wood" x="2.29" y="-0.675" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.71" y="-0.675" rotation="90" />
    <Block type="RectMedium" material="wood" x="3" y="-0.14" rotation="0" />
    <Block type="RectSmall" material="wood" x="2.29" y="0.395" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.71" y="0.395" rotation="90" />
    <Block type="RectMedium" material="wood" x="3" y="0.93" rotation="0" />
    <Block type="Triangle" material="ice" x="2.585" y="1.45" rotation="90" />
    <Block type="Triangle" material="ice" x="3.415" y="1.45" rotation="0" />
    <Pig type="BasicMedium" x="8.4" y="0.98" rotation="0" />
    <Block type="RectSmall" material="wood" x="7.69" y="1.025" rotation="90" />
    <Block type="RectSmall" material="wood" x="9.11" y="1.025" rotation="90" />
    <Block type="RectMedium" material="wood" x="8.4" y="1.56" rotation="0" />
    <Block type="SquareTiny" material="stone" x="7.78" y="1.775" rotation="0" />
    <Block type="SquareTiny" material="stone" x="8.4" y="1.775" rotation="0" />
    <Block type="SquareTiny" material="stone" x="9.02" y="1.775" rotation="0" />
    <Platform type="Platform" x="3" y="-3.25" rotation="0" scaleX="8.438" scaleY="0.781" />
    <Platform type="Platform" x="8.4" y="0.225" rotation="0" scaleX="2.063" scaleY="0.391" />
    <Platform type="Platform" x="8.4" y="0.475" rotation="0" scaleX="3.438" scaleY="0.391" />
  </GameObjects>
</Level>
