/**
 * Wald's sequential probability ratio test of a chance, against one rival above it and one below. By Ville's inequality, the
 * likelihood ratio for a rival ever reaches `1 / error` with a chance of at most `error` when the claimed chance is the true
 * one, however long we look.
 */
export interface ChanceTest {
  chance: number;
  /** How far the rivals are from `chance`. A smaller difference takes longer to detect, or goes undetected. */
  gap: number;
  /** The greatest probability that a correct game is judged "wrong". */
  falseAlarm: number;
}

/** The probability of the verdict "right" when the true chance is one of the rivals. */
const MISS = 1e-3;

export function judgeChance(
  { chance, gap, falseAlarm }: ChanceTest,
  hits: number,
  trials: number,
): "right" | "wrong" | "open" {
  const rivals = [Math.max(chance - gap, chance / 2), Math.min(chance + gap, (1 + chance) / 2)];
  const evidence = rivals.map(
    (rival) => hits * Math.log(rival / chance) + (trials - hits) * Math.log((1 - rival) / (1 - chance)),
  );
  if (evidence.some((log) => log >= Math.log(rivals.length / falseAlarm))) return "wrong";
  return evidence.every((log) => log <= Math.log(MISS)) ? "right" : "open";
}
