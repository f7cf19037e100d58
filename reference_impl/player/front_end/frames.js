// The frames that the browser holds, and the fetching of those that it will soon want.
import { loadImages, operationsOf } from "./paint.js";

const MOST_CACHED = 300;

export class Frames {
  constructor(link, edition, arrived) {
    Object.assign(this, { link, edition, arrived, wishes: [], scenes: {} });
    Object.assign(this, { held: new Map(), asked: new Set() });
  }

  async add(frame) {
    this.asked.add(frame.number);
    Object.assign(this.scenes, { ...frame.scenes, ...this.scenes });
    const pictures = frame.pictures.map((picture) => ({ ...picture, scene: this.scenes[picture.scene] }));
    await loadImages(pictures.flatMap(({ scene, marks }) => [...scene.operations, ...operationsOf(marks)]));
    this.asked.delete(frame.number);
    this.held.set(frame.number, { ...frame, pictures });
    if (this.held.size > MOST_CACHED)
      this.held.delete([...this.held.keys()].find((number) => !this.wishes.includes(number)));
    this.arrived();
  }

  /** Ask for one frame at a time, or two if the reader is waiting for the second. */
  async want(wishes) {
    this.wishes = wishes;
    const number = wishes.find((wish) => !this.held.has(wish));
    if (number === undefined || this.asked.has(number) || this.asked.size >= (number === wishes[0] ? 2 : 1))
      return;
    this.asked.add(number);
    const { frame } = await this.link.request("frame", {
      edition: this.edition,
      number,
      scenes: Object.keys(this.scenes),
    });
    if (frame) await this.add(frame);
  }

  /** Each row's name and values, which are fetched once. */
  facts() {
    this.askedFacts ??= this.link.request("facts", { edition: this.edition }).then(({ facts }) => facts);
    return this.askedFacts;
  }
}
