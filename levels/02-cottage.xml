<?xml version="1.0" encoding="utf-8"?>
<Level width="2">
  <Camera x="0" y="2" minWidth="20" maxWidth="30" />
  <Score highScore="0" />
  <Birds>
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
    <Bird type="BirdRed" />
  </Birds>
  <Slingshot x="-8" y="-2.5" />
  <GameObjects>
    <Pig type="BasicSmall" x="2" y="-3.275" rotation="0" />
    <Block type="RectSmall" material="wood" x="1.29" y="-3.075" rotation="90" />
    <Block type="RectSmall" material="wood" x="2.71" y="-3.075" rotation="90" />
    <Block type="RectMedium" material="wood" x="2" y="-2.54" rotation="0" />
    <Block type="Triangle" material="wood" x="1.585" y="-2.02" rotation="90" />
    <Block type="Triangle" material="wood" x="2.415" y="-2.02" rotation="0" />
    <Block type="CircleSmall" material="stone" x="3.5" y="-3.295" rotation="0" />
    <Block type="RectTiny" material="wood" x="0.3" y="-3.285" rotation="90" />
  </GameObjects>
</Level>
