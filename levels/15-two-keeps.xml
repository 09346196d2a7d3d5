<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlack" />
    <Bird type="BirdYellow" />
    <Bird type="BirdWhite" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicMedium" x="-0.5" y="-3.12" rotation="0" />
    <Block type="RectSmall" material="stone" x="-1.21" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="0.21" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="stone" x="-0.5" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="wood" x="-1.21" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="0.21" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="-0.5" y="-1.47" rotation="0" />
    <Block type="SquareTiny" material="stone" x="-1.12" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="stone" x="-0.5" y="-1.255" rotation="0" />
    <Block type="SquareTiny" material="stone" x="0.12" y="-1.255" rotation="0" />
    <Block type="Circle" material="stone" x="3.2" y="-0.525" rotation="0" />
    <Block type="RectSmall" material="wood" x="6.69" y="-2.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="8.11" y="-2.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="7.4" y="-1.54" rotation="0" />
    <Pig type="BasicMedium" x="7.4" y="-1.05" rotation="0" />
    <Block type="RectSmall" material="ice" x="6.69" y="-1.005" rotation="90" />
    <Block type="RectSmall" material="ice" x="8.11" y="-1.005" rotation="90" />
    <Block type="RectMedium" material="ice" x="7.4" y="-0.47" rotation="0" />
    <Block type="Triangle" material="stone" x="6.985" y="0.05" rotation="90" />
    <Block type="Triangle" material="stone" x="7.815" y="0.05" rotation="0" />
    <Platform type="Platform" x="3.2" y="-2.2" rotation="0" scaleX="0.938" scaleY="4.063" />
    <Platform type="Platform" x="7.4" y="-3.25" rotation="0" scaleX="4.063" scaleY="0.781" />
    <Platform type="Platform" x="7.4" y="-2.75" rotation="0" scaleX="3.438" scaleY="0.781" />
  </GameObjects>
</Level>
