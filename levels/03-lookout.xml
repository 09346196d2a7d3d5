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
    <Block type="RectSmall" material="wood" x="1.79" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.21" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.5" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.79" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.21" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.5" y="-1.47" rotation="0" />
    <Block type="RectMedium" material="wood" x="1.79" y="-0.52" rotation="90" />
    <Block type="RectMedium" material="wood" x="3.21" y="-0.52" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.5" y="0.43" rotation="0" />
    <Pig type="BasicSmall" x="2.5" y="0.765" rotation="0" />
    <Block type="SquareHole" material="wood" x="4.2" y="-3.08" rotation="0" />
    <Block type="SquareSmall" material="wood" x="1" y="-3.285" rotation="0" />
  </GameObjects>
</Level>
