<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdYellow" />
    <Bird type="BirdWhite" />
    <Bird type="BirdBlack" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="-1.5" y="-2.275" rotation="0" />
    <Block type="RectSmall" material="wood" x="-2.21" y="-2.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="-0.79" y="-2.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="-1.5" y="-1.54" rotation="0" />
    <Block type="Triangle" material="stone" x="-1.915" y="-1.02" rotation="90" />
    <Block type="Triangle" material="stone" x="-1.085" y="-1.02" rotation="0" />
    <Pig type="BasicMedium" x="6.5" y="-2.12" rotation="0" />
    <Block type="RectFat" material="stone" x="5.7" y="-2.075" rotation="90" />
    <Block type="RectFat" material="stone" x="7.3" y="-2.075" rotation="90" />
    <Block type="RectBig" material="wood" x="6.5" y="-1.54" rotation="0" />
    <Block type="SquareTiny" material="stone" x="5.65" y="-1.325" rotation="0" />
    <Block type="SquareTiny" material="stone" x="6.5" y="-1.325" rotation="0" />
    <Block type="SquareTiny" material="stone" x="7.35" y="-1.325" rotation="0" />
    <Block type="CircleSmall" material="ice" x="1.7" y="-3.295" rotation="0" />
    <Block type="CircleSmall" material="ice" x="2.6" y="-3.295" rotation="0" />
    <Block type="CircleSmall" material="ice" x="3.5" y="-3.295" rotation="0" />
    <Platform type="Platform" x="-1.5" y="-3.25" rotation="0" scaleX="3.75" scaleY="0.781" />
    <Platform type="Platform" x="-1.5" y="-2.75" rotation="0" scaleX="3.125" scaleY="0.781" />
    <Platform type="Platform" x="6.5" y="-3.25" rotation="0" scaleX="5" scaleY="0.781" />
    <Platform type="Platform" x="6.5" y="-2.75" rotation="0" scaleX="4.375" scaleY="0.781" />
  </GameObjects>
</Level>
