// The server answers a command with an edit, and a second one made from the same text would be turned down.

/** Gives a function that starts each piece of work once the one before is over, so that no quick key press is lost. */
export function oneAtATime(): (work: () => unknown) => Promise<unknown> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => (last = last.then(work, work));
}
