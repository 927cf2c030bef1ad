// The clock's arithmetic. It keeps the level and the time that was `left` at the moment `since`, and counts
// nothing itself: so a reload, a sleeping phone or a second tab all find the same time.

const MINUTE_MS = 60_000;

// While a structure is being typed it may be shorter than the clock has come.
export const levelOf = (level, levels) => levels[level] ?? levels.at(-1);

// The same clock, as of now. `left` is null at a level that has not begun, and `since` while it is paused.
export function settled({ level, left, since }, levels) {
  const now = Date.now();
  left = (left ?? levelOf(level, levels).ms) - (since === null ? 0 : Math.max(now - since, 0));
  while (left <= 0 && level < levels.length - 1) left += levels[++level].ms;
  return { level, left: Math.max(left, 0), since: since === null ? null : now };
}

// Where the clock stands once the levels have changed: a break may have come or gone before it.
export function sameLevel(level, old, fresh) {
  const played = old.findLastIndex(({ is_break }, at) => at <= level && !is_break);
  const found = level < old.length ? fresh.findIndex(({ name }) => name === old[played]?.name) : -1;
  return found < 0 ? level : found + (level > played);
}

export const CONTROLS = {
  toggle: (clock) => ({ ...clock, since: clock.since === null ? Date.now() : null }),
  next: (clock, levels) => (clock.level + 1 < levels.length ? { ...clock, level: clock.level + 1, left: null } : clock),
  back: (clock, levels) => ({ ...clock, level: Math.max(Math.min(clock.level, levels.length - 1) - 1, 0), left: null }),
  minute: (clock) => ({ ...clock, left: clock.left + MINUTE_MS }),
};

export function timeWords(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
