// A hook that is all arithmetic, where an interpreter loses to a JIT. The Node peers import it too.

function countPrimes(below) {
  const composite = new Uint8Array(below);
  let primes = 0;
  for (let n = 2; n < below; n++) {
    if (composite[n]) continue;
    primes++;
    for (let multiple = n * n; multiple < below; multiple += n) composite[multiple] = 1;
  }
  return primes;
}

export function Create(_ctx, messages) {
  const fact = { role: "system", content: `There are ${countPrimes(200_000)} primes below 200,000.` };
  return { messages: [fact, ...messages] };
}

export function Next() {
  return null;
}
