import { currentScope, inScope, type Scope } from "../async-scope";
import { setAsyncContext } from "../boot";

type Work<A extends unknown[], T> = (...args: A) => T;

export class AsyncLocalStorage<Store> {
  static bind<A extends unknown[], T>(work: Work<A, T>): Work<A, T> {
    return new AsyncResource().bind(work);
  }

  static snapshot(): <A extends unknown[], T>(work: Work<A, T>, ...args: A) => T {
    const scope = currentScope();
    return (work, ...args) => inScope(scope, () => work(...args));
  }

  getStore(): Store | undefined {
    return currentScope()?.stores?.get(this) as Store | undefined;
  }

  run<A extends unknown[], T>(store: Store | undefined, work: Work<A, T>, ...args: A): T {
    return inScope(this.#holding(store), () => work(...args));
  }

  exit<A extends unknown[], T>(work: Work<A, T>, ...args: A): T {
    return this.run(undefined, work, ...args);
  }

  enterWith(store: Store | undefined): void {
    setAsyncContext(this.#holding(store));
  }

  disable(): void {
    this.enterWith(undefined);
  }

  #holding(store: unknown): Scope {
    const scope = currentScope();
    return { ...scope, stores: new Map(scope?.stores).set(this, store) };
  }
}

export class AsyncResource {
  #scope = currentScope();

  static bind = AsyncLocalStorage.bind;

  runInAsyncScope<A extends unknown[], T>(work: Work<A, T>, self?: unknown, ...args: A): T {
    return inScope(this.#scope, () => work.apply(self, args));
  }

  bind<A extends unknown[], T>(work: Work<A, T>): Work<A, T> {
    const resource = this;
    return function (this: unknown, ...args) {
      return resource.runInAsyncScope(work, this, ...args);
    };
  }

  emitDestroy(): this {
    return this;
  }
}
