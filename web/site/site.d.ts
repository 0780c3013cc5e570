// What the site's tabs and workers tell each other.

declare namespace Site {
  /** The tabs that share a hub. Without Web Locks, each tab is a group of its own. */
  type Group = { name: string; isShared: boolean };

  /** On the group's channel. */
  type News =
    | { type: "open"; tab: string }
    | { type: "ready"; hub: string; since: number }
    | { type: "down"; hub: string };

  /** On a tab's channel. */
  type ToHub = { hub: string; text?: string; isClosed?: true };
  type ToTab = { hub: string; text?: string; keeping?: Keeping };
  type Keeping = { isRefused: boolean; hasSaved: boolean };

  /** `Change` in web/host/src/storage.rs. */
  type Change = Write | { do: "delete"; name: string } | Append;
  type StoredGame = { name: string; sgf: string; modified: number };
  type Write = StoredGame & { do: "write"; previous: string | null };
  type Append = { do: "append" | "replace"; kind: string; text: string };

  /** `StudyChange` in web/host/src/studies.rs. */
  type StudyChange =
    | (ListedStudy & { do: "write"; text: string; is_whole: boolean; previous: number | null })
    | { do: "rename"; name: string; to: string }
    | { do: "delete"; name: string };
  type ListedStudy = { name: string; modified: number; bytes: number; stamp: number };

  /** A job for the database's worker, and the saved games that have changed or gone. */
  type ToExplorer = {
    text: string;
    flag: string;
    saved: ({ name: string } & Partial<StoredGame>)[];
  };

  /** What build.js tells the service worker. `files` has each file's hash. */
  type Release = { version: string; page: string; files: Record<string, string> };
}
