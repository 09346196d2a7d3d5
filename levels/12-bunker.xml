<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlack" />
    <Bird type="BirdBlack" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicMedium" x="2" y="-3.12" rotation="0" />
    <Pig type="BasicSmall" x="4.1" y="-3.275" rotation="0" />
    <Block type="RectFat" material="stone" x="1.2" y="-3.075" rotation="90" />
    <Block type="RectFat" material="stone" x="2.8" y="-3.075" rotation="90" />
    <Block type="RectBig" material="stone" x="2" y="-2.54" rotation="0" />
    <Block type="RectFat" material="stone" x="3.3" y="-3.075" rotation="90" />
    <Block type="RectFat" material="stone" x="4.9" y="-3.075" rotation="90" />
    <Block type="RectBig" material="stone" x="4.1" y="-2.54" rotation="0" />
    <Block type="RectFat" material="stone" x="2" y="-2.215" rotation="0" />
    <Block type="RectFat" material="stone" x="4.1" y="-2.215" rotation="0" />
    <Block type="Triangle" material="stone" x="0.5" y="-3.09" rotation="90" />
    <Block type="Triangle" material="stone" x="5.6" y="-3.09" rotation="0" />
  </GameObjects>
</Level>
