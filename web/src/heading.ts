/** Degrees by which rounding can part two equal angles. */
const SAME_ANGLE = 1e-9;

function wrapHeading(degrees: number): number {
  const wrapped = degrees - 360 * Math.floor(degrees / 360);
  return wrapped < 0 || wrapped >= 360 ? 0 : wrapped;
}

/**
 * Returns the heading of a grid that is nearest to a yaw, from 0 to below 360 degrees, as "restrict_rotation" picks
 * it. Midway between two it takes the one to the right. A spacing that is not positive allows every heading.
 */
export function nearestHeading(yaw: number, spacing: number, offset = 0): number {
  if (!(spacing > SAME_ANGLE)) return wrapHeading(yaw);
  const step = Math.min(spacing, 360);
  const angle = wrapHeading(yaw - offset);
  const steps = Math.floor(angle / step);
  const [left, right] = [steps * step, Math.min((steps + 1) * step, 360)];
  const nearest = right - angle <= angle - left + SAME_ANGLE ? right : left;
  return wrapHeading(offset + (nearest > 360 - SAME_ANGLE ? 0 : nearest));
}
