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
    <Block type="SquareSmall" material="wood" x="1" y="-3.285" rotation="0" />
    <Block type="SquareSmall" material="wood" x="1" y="-2.855" rotation="0" />
    <Block type="RectSmall" material="wood" x="1" y="-2.53" rotation="0" />
    <Pig type="BasicSmall" x="1" y="-2.195" rotation="0" />
    <Block type="TriangleHole" material="wood" x="2.4" y="-3.08" rotation="0" />
    <Block type="SquareSmall" material="wood" x="-0.2" y="-3.285" rotation="0" />
  </GameObjects>
</Level>
