/** Something that went wrong, with a message for the person. */
export class Problem extends Error {
  /** `passing` says that the same question may work on another try, and `wants` names a download that it needs. */
  constructor(message, { nearest = [], recipes = [], dishes = [], passing = false, wants } = {}) {
    super(message);
    Object.assign(this, { nearest, recipes, dishes, passing, wants });
  }
}

export const stopped = () => Object.assign(new Problem("That was stopped.", { passing: true }), { wasStopped: true });
