<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlue" />
    <Bird type="BirdYellow" />
    <Bird type="BirdRed" />
    <Bird type="BirdBlack" />
    <Bird type="BirdWhite" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="-2" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="ice" x="-2.71" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="ice" x="-1.29" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="ice" x="-2" y="-2.54" rotation="0" />
    <Block type="Triangle" material="ice" x="-2.415" y="-2.02" rotation="90" />
    <Block type="Triangle" material="ice" x="-1.585" y="-2.02" rotation="0" />
    <Pig type="BasicSmall" x="2.6" y="-0.675" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.89" y="-0.475" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.31" y="-0.475" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.6" y="0.06" rotation="0" />
    <Block type="TriangleHole" material="stone" x="2.6" y="0.59" rotation="0" />
    <Pig type="BasicMedium" x="7.2" y="1.78" rotation="0" />
    <Block type="RectSmall" material="wood" x="6.49" y="1.825" rotation="90" />
    <Block type="RectSmall" material="wood" x="7.91" y="1.825" rotation="90" />
    <Block type="RectMedium" material="ice" x="7.2" y="2.36" rotation="0" />
    <Block type="SquareTiny" material="ice" x="6.58" y="2.575" rotation="0" />
    <Block type="SquareTiny" material="ice" x="7.2" y="2.575" rotation="0" />
    <Block type="SquareTiny" material="ice" x="7.82" y="2.575" rotation="0" />
    <Block type="RectFat" material="stone" x="7.2" y="-3.285" rotation="0" />
    <Block type="RectFat" material="wood" x="7.2" y="-2.855" rotation="0" />
    <Block type="RectFat" material="stone" x="7.2" y="-2.425" rotation="0" />
    <Platform type="Platform" x="2.6" y="-1.275" rotation="0" scaleX="2.25" scaleY="0.391" />
    <Platform type="Platform" x="2.6" y="-1.025" rotation="0" scaleX="3.75" scaleY="0.391" />
    <Platform type="Platform" x="7.2" y="1.025" rotation="0" scaleX="2.25" scaleY="0.391" />
    <Platform type="Platform" x="7.2" y="1.275" rotation="0" scaleX="3.75" scaleY="0.391" />
  </GameObjects>
</Level>
