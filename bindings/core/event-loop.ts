/** Lets the event loop turn, so that a page responds and a signal is heard during long work. */
export const yieldToEventLoop = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));
