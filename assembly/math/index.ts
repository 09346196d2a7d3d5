// AssemblyScript's exp and log. They use only arithmetic, which WASM rounds alike in every runtime.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}
