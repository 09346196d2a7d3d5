// What the public types of all elements share. They are written out, so that they never reach lit's.

export interface CommonEvents {
  /** A bad attribute or file. The element shows the same message in place. */
  "playout-error": { message: string };
}

/** An element that can play by itself. */
export interface Playable {
  /** Starts playing as soon as it is set up. */
  autoplay: boolean;
  /** Only to be watched: it takes no moves, edits or files, and leaves all keys and touches to the page. */
  readonly: boolean;
  readonly playing: boolean;
  play(): void;
  pause(): void;
}

interface Listeners<Events> {
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: CustomEvent<Events[Name]>) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: CustomEvent<Events[Name]>) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** `Events` maps each event's name to its `detail`. */
export type ElementWith<Members, Events> = Members & Listeners<Events & CommonEvents> & HTMLElement;
