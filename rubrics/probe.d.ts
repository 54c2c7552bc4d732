// The types of "playmark/probe". Made from its source by `npm run generate`.
export declare function distance(a: Point, b: Point): number;

export declare function middleOf(box: Box): Point;

/** The box that an actor covers on the screen. */
export declare function boxOf({ x, y, extent }: Actor): Box;

export declare function grow(box: Box, by: number): Box;

export declare function contains(box: Box, { x, y }: Point): boolean;

export declare function overlaps(a: Box, b: Box): boolean;

/** The point `length` away from `from` along `heading`. */
export declare function ahead(from: Point, heading: number, length: number): Point;

export declare function headingTowards(from: Point, to: Point): number;

/** The shortest turn from one heading to another: above 0 is to the left, and it is at most 180. */
export declare function turnBetween(from: number, to: number): number;

/** A measured number as a finding shows it: `30`, `28.3`. */
export declare function figure(value: number): string;

export declare function place({ x, y }: Point): string;

export declare function describeError({ message, source }: GameError): string;

/** Why the program is over, as a sentence, or nothing while it is alive. */
export declare function describeEnd({ program }: Scene): string | undefined;

/** What one check found. */
export interface CheckResult {
    /** How much of it held: 1 is a pass, 0 a fail, and anything between a fair attempt. */
    credit: number;
    /** In a beginner's words: what was done, what was seen, and what was expected. */
    message: string;
    evidence?: Evidence;
    /** The credit is a best estimate. The criterion asks for review if the doubt could change its points. */
    review?: boolean;
    /** With `review`: the credit that is beyond doubt, where that is more than 0. */
    sureCredit?: number;
    /** An earlier fault kept this from being seen; `message` names it. The credit is 0. */
    blocked?: boolean;
    /** The grader could not set this up, or had to guess. Reports show it to staff, and not as something to fix. */
    graderTrouble?: boolean;
    /** The results of the check's parts, where it has several. Each gets its own finding, in place of `message`. */
    parts?: CheckResult[];
}

export declare function pass(message: string, evidence?: Evidence): CheckResult;

export declare function partly(message: string, evidence?: Evidence, credit?: number): CheckResult;

export declare function fail(message: string, evidence?: Evidence): CheckResult;

export declare function blocked(message: string, evidence?: Evidence): CheckResult;

/** A best estimate. What could not be seen, and not surely through an earlier fault, is the grader's own trouble. */
export declare function unsure(estimate: CheckResult): CheckResult;

export interface CheckFixtures<Settings = Record<string, unknown>> {
    /** A fresh game, already started. It is only opened for a check that names it: `async ({ game }) => …`. */
    readonly game: Game;
    /** What the rubric gives under `with`. */
    readonly settings: Settings;
}

/** Defines a check for the rubric to name. Its result is the one that `body` returns or, without one, its expectations'. */
export declare function check<Settings = Record<string, unknown>>(name: string, body: (fixtures: CheckFixtures<Settings>) => CheckResult | void | Promise<CheckResult | void>): void;

/** Makes `work` run once for each submission and list of arguments, so that checks can share what it saw. */
export declare function shared<Args extends unknown[], T>(work: (...args: Args) => Promise<T>): (...args: Args) => Promise<T>;

export interface ValueExpectation<T> {
    readonly not: ValueExpectation<T>;
    /** The same value or, for lists and objects, the same contents. */
    toBe(expected: T): void;
    toBeCloseTo(expected: number, within?: number): void;
    toBeGreaterThan(bound: number): void;
    toBeLessThan(bound: number): void;
    toBeBetween(least: number, most: number): void;
    /** For a text, a part of it; for a list, one of its entries. */
    toContain(part: unknown): void;
    toMatch(pattern: RegExp): void;
    /** Neither undefined nor null. */
    toExist(): void;
}

/** `within` is in pixels or degrees, and is 0.5 by default. */
export interface MoveExpectation {
    toGoForward(px: number, within?: number): void;
    toGoBack(px: number, within?: number): void;
    /** On the screen, whichever way the actor faces. */
    toGoBy(offset: {
        x?: number;
        y?: number;
    }, within?: number): void;
    toTurnLeft(degrees: number, within?: number): void;
    toTurnRight(degrees: number, within?: number): void;
    toStayPut(within?: number): void;
}

/** The first expectation that fails ends the check, with a finding that says what was expected and what was seen. */
export declare function expect(move: Move): MoveExpectation;

/** `subject` starts the finding: "The score after one apple". */
export declare function expect<T>(value: T, subject?: string): ValueExpectation<T>;

/** An actor that is followed through the game. */
export interface LiveActor {
    readonly id: number;
    readonly title: string;
    /** As it is now or, once the game has removed it, as it was last seen. */
    readonly now: Actor;
    /** As it was in one scene, or undefined where it wasn't there. */
    in(scene: Scene): Actor | undefined;
}

/** What an actor did while it was watched. */
export interface Move {
    readonly actor: LiveActor;
    readonly from: Actor;
    readonly to: Actor;
    /** The keys that were pressed meanwhile. */
    readonly keys: string[];
    readonly game: Game;
    /** The scene at its end. */
    readonly scene: Scene;
}

/** One playthrough. A game that crashes or ends makes no verb throw: the scene says so, and stays as it is. */
export interface Game {
    /** The latest scene. */
    readonly scene: Scene;
    /** Every scene so far. */
    readonly scenes: Scene[];
    /** Whether the program can still do anything. */
    readonly alive: boolean;
    /** All that the game printed, up to the limit. */
    readonly output: string;
    /** The errors that it survived. */
    readonly errors: GameError[];
    /** Runs the game until a player could begin, and gives it the rubric's `answers` on the way. */
    start(): Promise<Scene>;
    /** Taps a key or, where the game asks for a line, types it. Then lets the game finish its answer. */
    press(key: string): Promise<Scene>;
    /** Holds a key down for some game time, and gives a scene for each frame. */
    hold(key: string, ms: number): Promise<Scene[]>;
    /** Moves the pointer there and clicks, by default with the left button. */
    click(at: Point, button?: Button): Promise<Scene>;
    /** Moves the pointer. With a button held, that drags. */
    point(to: Point): Promise<Scene>;
    /** Presses a button where the pointer is. It stays down until it is released. */
    pressButton(button?: Button): Promise<Scene>;
    releaseButton(button?: Button): Promise<Scene>;
    /** Presses the left button at `from`, moves to `to` over a few frames, and lets go. */
    drag(from: Point, to: Point): Promise<Scene>;
    /** Types into the window, a character in each frame. A newline is Return. For a prompt or dialog, use `answer`. */
    type(text: string): Promise<Scene>;
    /** Answers a prompt or dialog; `null` cancels a dialog. */
    answer(text: string | null): Promise<Scene>;
    /** Lets game time pass, and gives a scene for each frame. */
    wait(ms: number): Promise<Scene[]>;
    /** Lets `count` frames pass, and gives a scene for each. */
    frames(count: number): Promise<Scene[]>;
    /** Runs until the game waits for the player, or for `maxMs`. */
    settle(maxMs?: number): Promise<Scene>;
    /** Puts an actor elsewhere. A game may keep its own copy of a position, so confirm a failure by real play. */
    stage(actor: {
        id: number;
    }, to: {
        x?: number;
        y?: number;
        heading?: number;
    }): Promise<Scene>;
    /** Scripts the game's next random draws, each from 0 up to 1. */
    scriptRandom(...values: number[]): void;
    /** Finds an actor by its name in the rubric's `actors`, or by a description. Without one, the check is blocked. */
    actor(description: string | ActorDescription): Promise<LiveActor>;
    /** What `actor` did during `action`. If the game is already over, the check is blocked. */
    watch(actor: LiveActor, action: () => Promise<unknown>): Promise<Move>;
    /** The topmost text on the screen that matches. A string matches any part, in any letter case. */
    text(pattern: string | RegExp): Text | undefined;
    /** Sends raw steps in one message, and gives the scenes of each `run` among them. */
    perform(steps: Step[]): Promise<Scene[][]>;
    /** Calls the game's own methods, in a runtime that can. The results come from the student's process: check them. */
    calls(calls: unknown[]): Promise<unknown[]>;
    /** Evidence that points at a scene of this playthrough's replay; by default the latest. */
    moment(scene?: Scene, marks?: Mark[]): Evidence;
}

/** Fitted to the declared type: a string may become an enum constant, a Path or a Color, and a list an array. */
export type JavaArgument = number | string | boolean | null | JavaValue | readonly JavaArgument[];

export interface JavaFailure extends GameError {
    /** `missing`: the game has no such class or member. `waiting`: the call opened a dialog or read a line. */
    kind: "threw" | "stalled" | "exited" | "waiting" | "missing";
    /** The class, method or field that the call named. */
    member: string;
}

/** One of the game's classes. Names are without the package; `fields` and `methods` are those that it declares itself. */
export interface JavaClass {
    name: string;
    /** Its superclasses, the nearest first. */
    extends: string[];
    abstract: boolean;
    fields: string[];
    methods: string[];
    file: string;
}

/** What reading a canvas gives: its paint in the order drawn, with y up, so the canvas lies below y = 0. */
export interface JavaDrawing {
    items: ((Omit<Shape, "id" | "layer"> | Omit<Text, "id" | "layer">) & {
        opacity: number;
    })[];
    /** It also used effects, clips, dashes or parts of images, which `items` doesn't show. */
    effects: boolean;
}

/** A call failed. Unless the script catches this, it ends the check with `result`. */
export declare class JavaError extends Verdict {
    readonly failure: JavaFailure;
    constructor(failure: JavaFailure);
}

/** A handle on a value in the game. Its verbs only queue calls; reading anything sends them. */
export declare class JavaValue {
    private readonly java;
    private readonly queue;
    private readonly handle;
    constructor(java: Java, queue: Queue, handle: number);
    /** Calls a method, private or not. On a class, a static one. */
    call(name: string, ...args: JavaArgument[]): JavaValue;
    get(name: string): JavaValue;
    /** Sets fields, private and final ones too. */
    set(fields: Record<string, JavaArgument>): JavaValue;
    /** As `Java.read`. */
    read<T = unknown>(depth?: number): Promise<T>;
    toJSON(): object;
}

/** Reaches into a Java game: `await new Java(game).new("Stack").call("isEmpty").read()`. */
export declare class Java {
    readonly game: Game;
    private readonly batch;
    constructor(game: Game);
    /** Constructs an object. The game's classes go by their short names, and the JDK's by their full ones. */
    new(name: string, ...args: JavaArgument[]): JavaValue;
    /** A class, for its static members. */
    class(name: string): JavaValue;
    /** The running Application. It is null until the game has run. */
    application(): JavaValue;
    classes(): Promise<JavaClass[]>;
    /** The GraphicsContext of a blank canvas, to hand to a method that draws. Reading it gives a `JavaDrawing`. */
    canvas(width: number, height: number): JavaValue;
    /** Makes such a canvas the latest scene, for `game.moment()` to point at. With null, the game's window is back. */
    show(canvas: JavaValue | null): Promise<void>;
    /** Moves the game's clock on without running a frame, for code that reads `System.nanoTime()`. */
    passTime(ms: number): void;
    /** Sends the queued calls. The first that fails ends them, and a `JavaError` is thrown. */
    run(): Promise<void>;
    /**
     * Sends the queued calls and copies values out: arrays and collections as lists, enum constants by name, a Color as
     * `#rrggbb`, and an object as its `class` with, `depth` objects deep, its fields. Students can return anything: check it.
     */
    read<T = unknown>(value: JavaArgument, depth?: number): Promise<T>;
    /**
     * Makes the calls that `body` queues once for each row, all in one message, and reads what it returns. If a row fails,
     * the sweep ends there: `values` is as long as that row's index.
     */
    sweep<T = unknown>(rows: readonly (readonly JavaArgument[])[], body: (...columns: JavaValue[]) => JavaArgument, depth?: number): Promise<{
        values: T[];
        error?: JavaError;
    }>;
    private send;
    private readonly queue;
    private valueAt;
}

export interface PlayOptions {
    /** Names the replay. With the report's seed it also gives the game's random numbers: one title, one sequence. */
    title: string;
    /** Keep the files that the last playthrough wrote. */
    keepFiles?: boolean;
    /** False opens no window, for a playthrough that only calls methods. */
    launch?: boolean;
}

/** Hands `probe` a fresh program that has not run yet. This ends the check's own `game`. One playthrough at a time. */
export declare function play<T>(options: PlayOptions, probe: (game: Game) => T | Promise<T>): Promise<T>;

/** One time that an event happened. */
export interface Occurrence {
    /** The playthrough that it happened in. That is over: its scenes can be read, but it takes no input. */
    readonly game: Game;
    /** The last scene before the event, the scene by which it had happened, and that of a second or a turn later. */
    readonly before: Scene;
    readonly at: Scene;
    readonly after: Scene;
    /** The actors that took part, by their names in the rubric, as they were in `before`. */
    readonly actors: Record<string, Actor | undefined>;
    /** All that goes by the name of one of the rubric's `actors` in a scene of this playthrough. */
    all(name: string, scene: Scene): Actor[];
    /** The value of one of the rubric's `numbers` in a scene of this playthrough, if the window shows it. */
    number(name: string, scene: Scene): number | undefined;
}

/** A rule, as a rubric writes it. */
export interface Rule {
    if?: string;
    then?: string | string[];
    never?: string | string[];
    always?: string | string[];
    after?: string;
    within?: number;
}

/**
 * Has the grader play until an event of rules has happened, up to `count` times. This ends the check's own `game`.
 * If it can't bring the event about, the check ends there and asks for review.
 */
export declare function bringAbout(event: string, count?: number): Promise<[Occurrence, ...Occurrence[]]>;

/** Judges a rule as the `rule` check does. This ends the check's own `game`. */
export declare function rule(written: Rule): Promise<CheckResult>;

export interface Submission {
    /** The path of every file that was handed in. */
    readonly files: string[];
    /** The source files that belong to the game, as against notes and tests. */
    readonly sources: string[];
    /** The file that starts the game. */
    readonly entry?: string;
    /** Syntax or compile errors. */
    readonly loadErrors: GameError[];
    /** A file as text, or undefined where there is none. */
    read(path: string): string | undefined;
}

/** What the student handed in. */
export declare const submission: Submission;

/** In the game's own units, with x to the right and y up, whatever the toolkit does. */
export interface Point {
    x: number;
    y: number;
}

export interface Box {
    left: number;
    right: number;
    bottom: number;
    top: number;
}

export interface SourcePlace {
    file: string;
    line: number;
    endLine?: number;
}

export interface Painted {
    id: number;
    /** Items with a higher layer are drawn over those with a lower one. */
    layer: number;
    /** `#rrggbb` in lower case, or empty for no paint. */
    color: string;
}

/** Something that keeps its identity while it moves, such as a turtle or a sprite, at one moment. */
export interface Actor extends Painted, Point {
    kind: "actor";
    /** Degrees, anticlockwise from east. */
    heading: number;
    visible: boolean;
    /** `turtle`, `square`, `circle`, another name that the game registered, or an image's file name. */
    shape: string;
    outline: string;
    /** The drawn box, as offsets from x and y. */
    extent: Box;
    image?: boolean;
    /** Where the game made it. */
    source?: SourcePlace;
}

export interface Text extends Painted {
    kind: "text";
    text: string;
    box: Box;
    font: {
        family: string;
        sizePx: number;
        bold: boolean;
    };
    source?: SourcePlace;
}

/** Paint that is no actor. */
export interface Shape extends Painted {
    kind: "shape";
    form: "line" | "polygon" | "rectangle" | "oval" | "image";
    /** Flat x, y pairs: a path, or two opposite corners for the other forms. */
    points: number[];
    outline: string;
    lineWidthPx: number;
    /** An image's file name. */
    name?: string;
}

export interface GameError {
    message: string;
    source?: SourcePlace;
}

export type ProgramState = {
    state: "running";
} | {
    state: "waiting";
    for: "events" | "line" | "dialog" | "number-dialog";
    prompt: string;
    min?: number;
    max?: number;
} | {
    state: "ended";
} | {
    state: "crashed";
    error: GameError;
} | {
    state: "stopped";
    cause: "stalled" | "output" | "memory" | "processes" | "scratch" | "cpu" | "wall" | "exited" | "garbled" | "drawing";
    error: GameError;
};

/** What a player would see at one moment. Each part is fetched when it is first read, so unread scenes cost nothing. */
export interface Scene {
    /** Its place among the scenes of its playthrough, from 0. */
    readonly index: number;
    readonly timeMs: number;
    readonly frame: number;
    readonly window: {
        state: "unopened" | "open" | "closed";
        title: string;
        widthPx: number;
        heightPx: number;
        /** False while the window has the size that the toolkit chose. */
        sized: boolean;
        background: string;
        /** The part of the game's world that the window shows. */
        view: Box;
        canvas?: Box;
    };
    readonly program: ProgramState;
    /** What the game listens for. `*` is any key, and `pointer` says that it reads where the pointer is. */
    readonly controls: {
        pressKeys: string[];
        releaseKeys: string[];
        clicks: boolean;
        pointer?: boolean;
        focused: boolean;
    };
    /** Hidden ones too, oldest first. */
    readonly actors: readonly Actor[];
    readonly texts: readonly Text[];
    readonly shapes: readonly Shape[];
    /** What the game printed since the scene before. */
    readonly output: string;
    /** The errors that it survived since the scene before. */
    readonly errors: readonly GameError[];
}

/** How to tell an actor from the others. The best match wins, so a wrong colour hides nobody. */
export interface ActorDescription {
    /** What findings call it. */
    title?: string;
    /** Whether it answers the player's keys. */
    controlled?: boolean;
    color?: string;
    shape?: string;
}

export type Button = "left" | "right";

/** Only `run` lets the game's code run. Keys have Tk's names in every runtime: `w`, `Up`, `space`, `Return`. */
export type Step = {
    do: "key";
    key: string;
    down: boolean;
} | {
    do: "type";
    text: string;
} | {
    do: "pointer";
    x: number;
    y: number;
} | {
    do: "button";
    button: Button;
    down: boolean;
} | {
    do: "click";
    x: number;
    y: number;
} | {
    do: "answer";
    text: string | null;
} | {
    do: "stage";
    actor: number;
    x?: number;
    y?: number;
    heading?: number;
} | {
    do: "random";
    values: number[];
} | {
    do: "run";
    ms: number;
    frames?: number;
    untilWaiting?: boolean;
    eachFrame?: boolean;
};

/** Something drawn over a replay's frame. */
export type Mark = {
    role: "expected" | "seen" | "note";
    label: string;
} & ({
    form: "point";
    at: Point;
} | {
    form: "arrow";
    from: Point;
    to: Point;
} | {
    form: "circle";
    at: Point;
    radius: number;
} | {
    form: "box";
    box: Box;
});

export interface Evidence {
    expected?: string;
    seen?: string;
    /** `replay`, `frame` and `marks` come from `game.moment()`. */
    replay?: string;
    frame?: number;
    marks?: Mark[];
    source?: SourcePlace[];
    /** The end of what the game printed. */
    output?: string;
}

/** Ends the check with this result, from any depth: `conclude(blocked("The game never started."))`. */
export declare function conclude(result: CheckResult): never;

/** Thrown to end a check early with a result. Anything else that a script throws is the rubric's error. */
export declare class Verdict {
    readonly result: CheckResult;
    constructor(result: CheckResult);
}

export type Queue = (call: object) => JavaValue;
