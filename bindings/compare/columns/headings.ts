// The headings that say what a column is. Each pattern is for a heading's words, as `wordsOf` gives them.

const oneOf = (names: string): RegExp =>
  new RegExp(`^(?:${names})(?: ?(?:id|no|nr|number|index|name))?$`);

export const AGENT = oneOf(
  "(?:agent|bot|player|algo|algorithm|model|method|policy|solver|engine|strategy|variant|config|version)s?",
);
export const OPPONENT = oneOf("opponent|opp|against|vs|rival|enemy");
/** Conditions that are matched as opponents are. */
export const CONDITION = oneOf("difficulty|category|scenario|env|environment|dataset|benchmark");
export const SEAT = oneOf("seat|side|colou?r");
export const SCORE = /^(?:score|reward|return|result|points)s?$/;
export const TIMESTAMP = oneOf("time ?stamp|date|datetime");
/** A setting that results are listed by. */
export const INDEX =
  /^(?:(?:\w+ )?size|(?:(?:n|num) )?(?:thread|worker|core|item)s|step|epoch|iteration|n|depth|year)$/;
export const SUMMARY = /^(?:mean|min|max|std|std ?dev|sd|sem|stderr|variance|median)$/;

/** Columns that identify a sample, in order of preference. A seed may cover many episodes, so it is first. */
export const KEYS = [
  oneOf("(?:(?!per )\\w+ )?seeds?"),
  oneOf("instance|problem|task|case|opening"),
  oneOf("(?:train\\w* )?run|checkpoint|ckpt|trial|fold|rep|repeat|replicate"),
  oneOf("(?:(?!per )\\w+ )?episode"),
  oneOf("game|match|round|level|map|test|row|unnamed 0|id|no|nr|number|index"),
];
/** Rows that share one of these keys depend on each other, even with --unpaired. */
export const CLUSTERS = KEYS.slice(0, 3);
