import type { Box, Point, Scene } from "../../../scene/index.ts";
import type { Recording } from "../../events/recording.ts";
import type { Controller } from "../../pilots/search/controller.ts";
import { findQuestion } from "../../play/answers.ts";
import { findToldCells, isTile, readCell } from "../../sight/grid.ts";
import { groupBy, minBy } from "../../statistics.ts";
import { spotFor } from "./drops.ts";
import { completesLine, emptyCells, fullLines, type Line, type Marks, type Size } from "./lines.ts";
import { isOnlyPreview, partsOf, restingPlaceIn } from "./previews.ts";
import { announcesWin, isCoveredAnew } from "./signs.ts";
import { type TypedMove, typeMove } from "./typed-moves.ts";

// One game on a board, click by click. It keeps its own account of the marks, because a game may strike a line through
// them, cover them or clear them in the very frame of the last move.

/** One click, and all that followed it until the board was still again. */
export interface BoardMove {
  game: BoardGame;
  cell: number;
  /** The moment before the click, that of the click's end, and the last of its turn. */
  from: number;
  at: number;
  until: number;
  before: Marks;
  /** The marks that were made, in order: the click's own, and any that the computer made. */
  made: { cell: number; mark: number; isAssumed?: boolean }[];
  /** The cells that came to look different. */
  changed: number[];
  /** The first full lines of the game, if this move made them, and how many of `made` it took. */
  lines: Line[];
  marksToLine: number;
  /** The marks were all taken away, or several were changed at once. */
  upheaval?: "cleared" | "restyled";
  /** A line or a full board had come before it. */
  isAfterEnd: boolean;
}

/** What the games of one submission share. */
export interface BoardFacts {
  size: Size;
  lines: Line[];
  /** Set where the cells were found from the places of marks, because the board is only part of a picture. */
  cells?: Box[];
  /** How each kind of mark looks, as the parts of `readCell`. Games add to it as they meet new ones. */
  looks: string[][];
  /** How long a turn is given, for the computer's answer. */
  turnSeconds: number;
  /** The second player makes marks with the right button. */
  usesRightButton: boolean;
  /** Set where the board takes no clicks: what is typed in place of a click on each cell. */
  typedMoves?: TypedMove[];
  /** Set where each column has a button above it: how far above the board to click, in heights of a cell. */
  clicksAbove?: number;
}

const END_SECONDS = 2.5;
const QUOTED_WORD = /"[^"]*\p{L}{2}[^"]*"(,|$)/u;

export class BoardGame {
  readonly moves: BoardMove[] = [];
  marks: Marks;
  /** The kinds of all the marks so far, in order. */
  readonly order: number[] = [];
  isOver = false;
  private readonly blanks: string[][];

  /** `withoutPreview` is how the cells first read, in a game that shows the next mark under the pointer. */
  constructor(
    private readonly controller: Controller,
    readonly facts: BoardFacts,
    readonly cells: Box[],
    private readonly withoutPreview?: string[],
  ) {
    const readings = withoutPreview ?? this.read(this.recording.scene(controller.now));
    const usual = minBy(groupBy(readings, (reading) => reading).values(), ({ length }) => -length) ?? [];
    // One cell that is unlike all the others has the computer's opening move, unless a caption reaches into it.
    const isOpening = (reading: string) => reading !== usual[0] && !QUOTED_WORD.test(reading);
    const opening = usual.length === readings.length - 1 ? readings.findIndex(isOpening) : -1;
    this.blanks = readings.map((reading, cell) => partsOf(cell === opening ? (usual[0] ?? "") : reading));
    this.marks = readings.map((reading, cell) =>
      cell === opening && this.paintOf(reading, cell).length > 0 ? this.kindOf(this.paintOf(reading, cell)) : undefined,
    );
    this.order.push(...this.marks.filter((mark) => mark !== undefined));
  }

  get recording(): Recording {
    return this.controller.recording;
  }

  /** The kind of mark that should come next. */
  get due(): number {
    const last = this.order.at(-1);
    return last === undefined
      ? 0
      : this.facts.looks.length === 1 && this.order.length > 1
        ? last
        : 1 - Math.min(last, 1);
  }

  random(): number {
    return this.controller.random();
  }

  async click(cell: number, turnSeconds = this.facts.turnSeconds): Promise<BoardMove> {
    const { controller, recording } = this;
    const from = controller.now;
    const click = spotFor(cell, this.cellsIn(recording.scene(from)), this.facts.clicksAbove);
    const typed = this.facts.typedMoves?.[cell];
    if (!typed) controller.point(click);
    await controller.run(2);
    const hovered = this.read(recording.scene(controller.now));
    await (typed ? typeMove(controller, typed) : this.pressButtonAt(click));
    const at = controller.now;
    // Move the pointer away, so that a hover highlight isn't read as a mark. In a game with previews it stays on the
    // clicked cell, which shows no preview once it is marked.
    if (!this.withoutPreview) controller.point(restingPlaceIn(recording.scene(0)));
    await controller.run(3);
    await controller.runUntil(at, turnSeconds);
    let move = this.account(cell, from, at, hovered);
    const endsGame = move.lines.length > 0 || move.upheaval || move.made.length >= emptyCells(this.marks).length;
    if (endsGame && !this.isOver) {
      await controller.runUntil(at, END_SECONDS);
      move = this.account(cell, from, at, hovered);
    }
    const blank = this.order.length === 0 ? this.withoutPreview?.[cell] : undefined;
    if (blank !== undefined && (await isOnlyPreview(controller, this.cells, cell, blank)))
      move = { ...move, made: [], changed: [] };
    // A message box that refuses a taken cell doesn't end the game.
    if (move.before[cell] !== undefined && move.made.length === 0 && !endsGame && !this.isOver)
      await this.dismissDialogs();
    for (const { cell: marked, mark } of move.made) this.marks = this.marks.with(marked, mark);
    this.order.push(...move.made.map(({ mark }) => mark));
    this.isOver ||= Boolean(endsGame) || !this.takesInput;
    this.moves.push(move);
    return move;
  }

  private async pressButtonAt(click: Point): Promise<void> {
    const { controller } = this;
    const button = { click, isRight: this.facts.usesRightButton && this.order.length % 2 === 1 };
    controller.down(button);
    controller.wait(2);
    controller.up(button);
    await controller.run(2);
  }

  /** A question is a dialog that holds the game up, unless it is how the game takes its moves. */
  private get takesInput(): boolean {
    const { controller, facts, recording } = this;
    const asksForMoves = facts.typedMoves?.some((move) => "answers" in move) ?? false;
    return controller.canPlay || (asksForMoves && findQuestion(recording.scene(controller.now)) !== undefined);
  }

  /** Closes the dialogs that the game may have shown. */
  async dismissDialogs(): Promise<void> {
    for (let count = 0; count < 3 && !this.takesInput; count++) {
      this.controller.append({ step: { do: "answer", text: "ok" } });
      await this.controller.run(3);
    }
  }

  /** Where the cells are in a scene. A page may move its board to make room for new words. */
  cellsIn(scene: Scene): Box[] {
    const { cells, size } = this.facts;
    return cells ?? findToldCells(scene, size.columns, size.rows) ?? this.cells;
  }

  private read(scene: Scene): string[] {
    return this.cellsIn(scene).map((cell) => readCell(scene, cell));
  }

  private paintOf(reading: string, cell: number): string[] {
    const added = partsOf(reading).filter((part) => !this.blanks[cell]?.includes(part));
    // The tile under a mark may change its colour with the pointer.
    const onTile = added.filter((part) => !isTile(part));
    return onTile.length > 0 ? onTile : added;
  }

  private findKind(paint: string[]): number | undefined {
    const { looks } = this.facts;
    const same = looks.findIndex((look) => look.join() === paint.join());
    const within = looks.findIndex((look) => look.every((part) => paint.includes(part)));
    return same >= 0 ? same : within >= 0 && looks.length >= 2 ? within : undefined;
  }

  private kindOf(paint: string[]): number {
    return this.findKind(paint) ?? this.facts.looks.push(paint) - 1;
  }

  /** Works out what a click did: which cells changed, which marks were made or must be assumed, and any full lines. */
  private account(cell: number, from: number, at: number, hovered: string[]): BoardMove {
    const { recording, marks: before, facts } = this;
    const start = (this.moves.length === 0 && this.withoutPreview) || this.read(recording.scene(from));
    const taken = before.flatMap((mark, index) =>
      mark !== undefined && this.paintOf(start[index] ?? "", index).length > 0 ? index : [],
    );
    const changedAt = new Map<number, number>();
    let [settled, upheaval]: [string[], BoardMove["upheaval"]] = [start, undefined];
    let last = start;
    // Read the cells in each scene that changed. Stop if the earlier marks are cleared or restyled, so that `settled`
    // is the last reading before that.
    for (let moment = from + 3; moment <= recording.last; moment++) {
      const [scene, earlier] = [recording.scene(moment), recording.scene(moment - 1)];
      if (
        moment > from + 3 &&
        scene.actors === earlier.actors &&
        scene.texts === earlier.texts &&
        scene.shapes === earlier.shapes
      )
        continue;
      last = this.read(scene);
      const isWiped =
        taken.length > 0 &&
        taken.filter((index) => this.findKind(this.paintOf(last[index] ?? "", index)) === undefined && index !== cell)
          .length >= Math.min(2, taken.length);
      const isBlank = taken.every(
        (index) =>
          index === cell ||
          this.paintOf(last[index] ?? "", index).length === 0 ||
          before[index] !== this.findKind(this.paintOf(last[index] ?? "", index)),
      );
      const restyled = taken.filter((index) => last[index] !== start[index]);
      if (restyled.length >= 2 && (isWiped || isBlank))
        upheaval ??=
          isBlank && taken.some((index) => this.paintOf(last[index] ?? "", index).length === 0)
            ? "cleared"
            : "restyled";
      else if (restyled.length >= 2) upheaval ??= "restyled";
      if (upheaval) break;
      settled = last;
      for (const [index, reading] of last.entries())
        if (reading !== start[index] && !changedAt.has(index)) changedAt.set(index, moment);
    }
    const changed = [...changedAt.keys()].filter((index) => settled[index] !== start[index]);
    // Turn the changed cells into marks, beginning with the clicked cell.
    const made: BoardMove["made"] = [];
    for (const index of changed.sort((a, b) => Number(b === cell) - Number(a === cell))) {
      const paint = this.paintOf(settled[index] ?? "", index);
      const gained = paint.filter((part) => !partsOf(start[index] ?? "").includes(part));
      if (gained.length === 0 || (before[index] !== undefined && index !== cell)) continue;
      // Once both kinds are known, other paint in a cell that wasn't clicked is a banner or the like.
      // In the clicked cell, a mere tile of another colour is the look of a pressed button.
      const mayBeNewKind = facts.looks.length < 2 || (index === cell && !paint.every(isTile));
      const isFresh = before[index] === undefined && !this.isOver && mayBeNewKind;
      const mark = isFresh ? this.kindOf(paint) : this.findKind(before[index] === undefined ? paint : gained);
      if (mark !== undefined && mark !== before[index]) made.push({ cell: index, mark });
    }
    const shownMarks = before.filter(
      (mark, index) => mark !== undefined && this.findKind(this.paintOf(settled[index] ?? "", index)) === mark,
    );
    // A click that was held back during an end screen may land on the next game's board.
    if (this.isOver && shownMarks.length * 2 < before.length - emptyCells(before).length) made.length = 0;
    // An end screen may show the board again without the winning mark, and a banner may hide it.
    const [first, latest] = [recording.scene(from), recording.scene(recording.last)];
    const hasWon =
      completesLine(before, cell, this.due, facts.lines) &&
      (announcesWin(first, latest) || isCoveredAnew(this.cellsIn(latest)[cell] as Box, first, latest));
    const isHidden = upheaval !== undefined || !this.takesInput || hasWon;
    if (isHidden && !this.isOver && before[cell] === undefined && made.length === 0)
      made.push({ cell, mark: this.due, isAssumed: true });
    const marksAfter = (count: number) =>
      made.slice(0, count).reduce((marks, each) => marks.with(each.cell, each.mark), before);
    if (
      isHidden &&
      !this.isOver &&
      made.length === 1 &&
      facts.turnSeconds > 0 &&
      fullLines(marksAfter(1), facts.lines).length === 0
    ) {
      // The computer's last move may never have been shown.
      const [marks, mark] = [marksAfter(1), 1 - Math.min(1, made[0]?.mark ?? 0)];
      const empty = emptyCells(marks);
      const winning = empty.filter((index) => fullLines(marks.with(index, mark), facts.lines).length > 0);
      const [only] = winning.length > 0 ? winning : empty;
      if (only !== undefined && (winning.length === 1 || empty.length === 1))
        made.push({ cell: only, mark, isAssumed: true });
    }
    const marksToLine = this.isOver
      ? 0
      : made.findIndex((_, index) => fullLines(marksAfter(index + 1), facts.lines).length > 0) + 1;
    const lines = marksToLine > 0 ? fullLines(marksAfter(marksToLine), facts.lines) : [];
    // In the clicked cell, a hover highlight that merely stays is not a change.
    const isChange = (index: number) =>
      index !== cell || settled[index] !== hovered[index] || hovered[index] === start[index] || made.length > 0;
    return {
      game: this,
      cell,
      from,
      at,
      until: recording.last,
      before,
      made,
      changed: changed.filter(isChange),
      lines,
      marksToLine,
      upheaval,
      isAfterEnd: this.isOver,
    };
  }
}
