// Preloaded with --require, it moves a process's calendar by TEST_CLOCK_SHIFT_MS. Time still passes at its usual pace.
const RealDate = Date;
const shiftMs = Number(process.env.TEST_CLOCK_SHIFT_MS);
const now = () => RealDate.now() + shiftMs;

globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, name) => (name === 'now' ? now : target[name]),
});
