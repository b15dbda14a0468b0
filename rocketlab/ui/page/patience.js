// anywidget gives a widget two seconds to load, and one that is late stays deaf for good.
// A slow computer can be busy with a 3D view for longer than that.
if (!AbortSignal.timeout.isPatient) {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(new Error().stack.includes("anywidget") ? Math.max(ms, 120_000) : ms);
  AbortSignal.timeout.isPatient = true;
}
