<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdBlack" />
    <Bird type="BirdYellow" />
    <Bird type="BirdBlue" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Block type="RectSmall" material="stone" x="0.09" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="1.51" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="0.8" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="stone" x="1.79" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="3.21" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="2.5" y="-2.54" rotation="0" />
    <Block type="RectSmall" material="stone" x="3.49" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="stone" x="4.91" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="4.2" y="-2.54" rotation="0" />
    <Pig type="BasicMedium" x="2.5" y="-3.12" rotation="0" />
    <Block type="RectSmall" material="wood" x="0.94" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="2.36" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="1.65" y="-1.47" rotation="0" />
    <Block type="RectSmall" material="wood" x="2.64" y="-2.005" rotation="90" />
    <Block type="RectSmall" material="wood" x="4.06" y="-2.005" rotation="90" />
    <Block type="RectMedium" material="wood" x="3.35" y="-1.47" rotation="0" />
    <Pig type="BasicSmall" x="3.35" y="-2.205" rotation="0" />
    <Pig type="BasicSmall" x="2.5" y="-1.135" rotation="0" />
    <Block type="RectSmall" material="ice" x="1.79" y="-0.935" rotation="90" />
    <Block type="RectSmall" material="ice" x="3.21" y="-0.935" rotation="90" />
    <Block type="RectMedium" material="ice" x="2.5" y="-0.4" rotation="0" />
    <Block type="Triangle" material="ice" x="2.085" y="0.12" rotation="90" />
    <Block type="Triangle" material="ice" x="2.915" y="0.12" rotation="0" />
  </GameObjects>
</Level>
