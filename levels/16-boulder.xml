<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdYellow" />
    <Bird type="BirdBlack" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectSmall" material="ice" x="0.99" y="0.425" rotation="90" />
    <Block type="RectSmall" material="ice" x="2.41" y="0.425" rotation="90" />
    <Block type="RectMedium" material="ice" x="1.7" y="0.96" rotation="0" />
    <Block type="Circle" material="stone" x="2.1" y="1.445" rotation="0" />
    <TNT type="TNT" x="1.5" y="0.33" rotation="0" />
    <Pig type="BasicMedium" x="4.3" y="-3.12" rotation="0" />
    <Block type="RectSmall" material="wood" x="3.59" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="5.01" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="4.3" y="-2.54" rotation="0" />
    <Block type="Triangle" material="wood" x="3.885" y="-2.02" rotation="90" />
    <Block type="Triangle" material="wood" x="4.715" y="-2.02" rotation="0" />
    <Pig type="BasicSmall" x="2.2" y="-3.275" rotation="0" />
    <Block type="SquareHole" material="stone" x="0.6" y="-3.08" rotation="0" />
    <Platform type="Platform" x="1.5" y="-0.375" rotation="0" scaleX="2.438" scaleY="0.391" />
    <Platform type="Platform" x="1.5" y="-0.125" rotation="0" scaleX="4.063" scaleY="0.391" />
  </GameObjects>
</Level>
