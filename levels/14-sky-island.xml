<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlue" />
    <Bird type="BirdYellow" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicMedium" x="-1" y="-3.12" rotation="0" />
    <Block type="RectSmall" material="ice" x="-1.71" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="ice" x="-0.29" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="ice" x="-1" y="-2.54" rotation="0" />
    <Block type="Triangle" material="wood" x="-1.415" y="-2.02" rotation="90" />
    <Block type="Triangle" material="wood" x="-0.585" y="-2.02" rotation="0" />
    <Pig type="BasicMedium" x="5" y="1.38" rotation="0" />
    <Block type="RectSmall" material="wood" x="4.29" y="1.425" rotation="90" />
    <Block type="RectSmall" material="wood" x="5.71" y="1.425" rotation="90" />
    <Block type="RectMedium" material="wood" x="5" y="1.96" rotation="0" />
    <Block type="SquareTiny" material="ice" x="4.38" y="2.175" rotation="0" />
    <Block type="SquareTiny" material="ice" x="5" y="2.175" rotation="0" />
    <Block type="SquareTiny" material="ice" x="5.62" y="2.175" rotation="0" />
    <Block type="CircleSmall" material="stone" x="6.6" y="1.205" rotation="0" />
    <Block type="SquareHole" material="wood" x="5.5" y="-3.08" rotation="0" />
    <Block type="SquareHole" material="ice" x="5.5" y="-2.24" rotation="0" />
    <Platform type="Platform" x="5.5" y="0.625" rotation="0" scaleX="3.188" scaleY="0.391" />
    <Platform type="Platform" x="5.5" y="0.875" rotation="0" scaleX="5.313" scaleY="0.391" />
  </GameObjects>
</Level>
