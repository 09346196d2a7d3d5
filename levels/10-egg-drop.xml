<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdWhite" />
    <Bird type="BirdWhite" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="2.3" y="-3.275" rotation="0" />
    <Pig type="BasicMedium" x="3.7" y="-3.12" rotation="0" />
    <Block type="RectMedium" material="wood" x="3" y="-2.66" rotation="90" />
    <Block type="TriangleHole" material="wood" x="1" y="-0.08" rotation="0" />
    <Block type="TriangleHole" material="wood" x="5" y="-0.08" rotation="0" />
    <Platform type="Platform" x="1" y="-2" rotation="0" scaleX="0.781" scaleY="4.688" />
    <Platform type="Platform" x="5" y="-2" rotation="0" scaleX="0.781" scaleY="4.688" />
  </GameObjects>
</Level>
