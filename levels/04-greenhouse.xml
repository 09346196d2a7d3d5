<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlue" />
    <Bird type="BirdBlue" />
    <Bird type="BirdBlue" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectSmall" material="ice" x="0.29" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="ice" x="1.71" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="ice" x="1" y="-2.54" rotation="0" />
    <Block type="TriangleHole" material="ice" x="1" y="-2.01" rotation="0" />
    <Block type="RectSmall" material="ice" x="2.04" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="ice" x="3.46" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="ice" x="2.75" y="-2.54" rotation="0" />
    <Pig type="BasicSmall" x="2.75" y="-2.205" rotation="0" />
    <Block type="RectSmall" material="ice" x="2.04" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="ice" x="3.46" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="ice" x="2.75" y="-1.47" rotation="0" />
    <Block type="Triangle" material="ice" x="2.335" y="-0.95" rotation="90" />
    <Block type="Triangle" material="ice" x="3.165" y="-0.95" rotation="0" />
    <Block type="RectSmall" material="ice" x="3.79" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="ice" x="5.21" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="ice" x="4.5" y="-2.54" rotation="0" />
    <Block type="TriangleHole" material="ice" x="4.5" y="-2.01" rotation="0" />
    <Pig type="BasicSmall" x="1" y="-3.275" rotation="0" />
  </GameObjects>
</Level>
