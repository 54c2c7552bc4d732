import { areaOf, type Box, grow, heightOf, overlaps, unite, widthOf } from "../../../scene/index.ts";
import { groupBy } from "../../statistics.ts";
import { longerSideOf, shorterSideOf } from "../space.ts";
import { type PaintMark, readMark } from "./marks.ts";

// A game with no picture files may draw a sprite from a pattern, one small block at a time. The blocks are one thing.

const LARGEST_BLOCK_PX = 8;
const SPRITE = { leastBlocks: 12, leastBlocksAcross: 3, leastFill: 0.3, longestPx: 120 };
/** A sprite is drawn row by row, so a block can only belong to one of the last few clusters. */
const OPEN_CLUSTERS = 6;

interface Cluster {
  first: PaintMark;
  box: Box;
  blocks: number;
}

/** A block that is an object of the game's own can be taken away by itself, and so is a thing. */
const isBlock = ({ form, isFilled, width, height, shape }: PaintMark): boolean =>
  form === "square" && isFilled && Math.max(width, height) <= LARGEST_BLOCK_PX && !shape.followsObject;

function findClusters(blocks: PaintMark[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const block of blocks) {
    const reach = grow(block.box, block.width + 1);
    const open = clusters.splice(-OPEN_CLUSTERS);
    const touched = open.filter(({ box }) => overlaps(box, reach));
    clusters.push(...open.filter((cluster) => !touched.includes(cluster)), {
      first: touched[0]?.first ?? block,
      box: touched.reduce((whole, { box }) => unite(whole, box), block.box),
      blocks: touched.reduce((count, { blocks }) => count + blocks, 1),
    });
  }
  return clusters;
}

function isSprite({ first, box, blocks }: Cluster): boolean {
  const isCompact =
    shorterSideOf(box) >= first.width * SPRITE.leastBlocksAcross &&
    blocks * areaOf(first.box) >= widthOf(box) * heightOf(box) * SPRITE.leastFill;
  return isCompact && blocks >= SPRITE.leastBlocks && longerSideOf(box) <= SPRITE.longestPx;
}

function asOneMark({ first, box }: Cluster): PaintMark {
  const points = [box.left, box.bottom, box.right, box.top];
  return readMark({ ...first.shape, form: "rectangle", points }, first.drawnAt);
}

/** Joins the blocks of such sprites. A call site is judged when it first draws. */
export class Mosaics {
  private readonly sites = new Map<PaintMark["site"], boolean>();

  join(marks: PaintMark[]): PaintMark[] {
    const candidates = marks.filter((mark) => this.sites.get(mark.site) !== false && isBlock(mark));
    const sprites = new Map<PaintMark, PaintMark>();
    for (const [site, blocks] of groupBy(candidates, (mark) => mark.site)) {
      const clusters = findClusters(blocks);
      if (!this.sites.has(site)) this.sites.set(site, clusters.every(isSprite));
      if (this.sites.get(site)) for (const cluster of clusters) sprites.set(cluster.first, asOneMark(cluster));
    }
    if (sprites.size === 0) return marks;
    return marks.flatMap((mark) => (this.sites.get(mark.site) && isBlock(mark) ? (sprites.get(mark) ?? []) : mark));
  }
}
