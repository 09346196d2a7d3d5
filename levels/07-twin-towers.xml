<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdBlue" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectSmall" material="wood" x="-0.71" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="0.71" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="0" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="wood" x="-0.71" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="0.71" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="0" y="-1.47" rotation="0" />
    <Pig type="BasicSmall" x="0" y="-1.135" rotation="0" />
    <Block type="RectSmall" material="wood" x="-0.71" y="-0.935" rotation="90" />
    <Block type="RectSmall" material="wood" x="0.71" y="-0.935" rotation="90" />
    <Block type="RectMedium" material="wood" x="0" y="-0.4" rotation="0" />
    <Block type="TriangleHole" material="ice" x="0" y="0.13" rotation="0" />
    <Block type="RectSmall" material="ice" x="5.49" y="-2.575" rotation="90" />
    <Block type="RectSmall" material="ice" x="6.91" y="-2.575" rotation="90" />
    <Block type="RectMedium" material="ice" x="6.2" y="-2.04" rotation="0" />
    <Block type="RectSmall" material="ice" x="5.49" y="-1.505" rotation="90" />
    <Block type="RectSmall" material="ice" x="6.91" y="-1.505" rotation="90" />
    <Block type="RectMedium" material="ice" x="6.2" y="-0.97" rotation="0" />
    <Pig type="BasicSmall" x="6.2" y="-0.635" rotation="0" />
    <Block type="RectSmall" material="ice" x="5.49" y="-0.435" rotation="90" />
    <Block type="RectSmall" material="ice" x="6.91" y="-0.435" rotation="90" />
    <Block type="RectMedium" material="ice" x="6.2" y="0.1" rotation="0" />
    <Block type="Triangle" material="wood" x="5.785" y="0.62" rotation="90" />
    <Block type="Triangle" material="wood" x="6.615" y="0.62" rotation="0" />
    <Platform type="Platform" x="6.2" y="-3.25" rotation="0" scaleX="3.438" scaleY="0.781" />
    <Platform type="Platform" x="3" y="-1.8" rotation="0" scaleX="0.781" scaleY="5.313" />
  </GameObjects>
</Level>
