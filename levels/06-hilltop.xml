<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdYellow" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="2.6" y="-1.775" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.89" y="-1.575" rotation="90" />
    <Block type="RectSmall" material="wood" x="3.31" y="-1.575" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.6" y="-1.04" rotation="0" />
    <Block type="Triangle" material="ice" x="2.185" y="-0.52" rotation="90" />
    <Block type="Triangle" material="ice" x="3.015" y="-0.52" rotation="0" />
    <Block type="SquareHole" material="ice" x="4.6" y="-1.58" rotation="0" />
    <Pig type="BasicSmall" x="4.6" y="-0.935" rotation="0" />
    <Block type="Circle" material="wood" x="-0.4" y="-3.125" rotation="0" />
    <Platform type="Platform" x="3.5" y="-3.25" rotation="0" scaleX="8.125" scaleY="0.781" />
    <Platform type="Platform" x="3.5" y="-2.75" rotation="0" scaleX="7.5" scaleY="0.781" />
    <Platform type="Platform" x="3.5" y="-2.25" rotation="0" scaleX="6.875" scaleY="0.781" />
  </GameObjects>
</Level>
