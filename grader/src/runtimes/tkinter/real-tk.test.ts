import { describe, expect, test } from "vitest";
import { play, sourceOf } from "../python/testing/play.ts";
import { hasRealWindow, playInRealWindow } from "../python/testing/real-window.ts";

/** Each program makes its cases with a generator of its own, so both sides get the same ones. */
const PRELUDE = `
import tkinter as tk
state = 7
def pick(*choices):
    global state
    state = (state * 1103515245 + 12345) % 2147483648
    return choices[(state >> 8) % len(choices)]
def upto(limit):
    return pick(*range(limit))
root = tk.Tk()
`;

const LAYOUTS = `
def fill(parent, depth):
    manager = pick("pack", "pack", "grid", "grid", "place")
    if manager == "grid":
        for at in range(3):
            parent.columnconfigure(at, weight=pick(0, 0, 1), minsize=pick(0, 0, 40))
            parent.rowconfigure(at, weight=pick(0, 0, 1))
    for _ in range(1 + upto(4)):
        child = pick(tk.Frame, tk.Canvas)(parent, width=20 + 2 * upto(40), height=20 + 2 * upto(30), bd=pick(0, 0, 2))
        if manager == "pack":
            child.pack(side=pick("top", "left", "bottom", "right"), fill=pick("none", "x", "y", "both"), expand=pick(0, 1),
                       padx=pick(0, 4, (2, 6)), ipady=pick(0, 3), anchor=pick("center", "nw", "e"))
        elif manager == "grid":
            child.grid(row=upto(3), column=upto(3), sticky=pick("", "nsew", "w", "se"), pady=pick(0, 5))
        else:
            child.place(relx=pick(0, 0.5), y=upto(20), anchor=pick("nw", "center"), relwidth=pick("", 0.5))
        if depth and isinstance(child, tk.Frame):
            fill(child, depth - 1)
def show(widget):
    for child in widget.winfo_children():
        if child.winfo_ismapped():
            print(child.winfo_geometry(), end=" ")
            show(child)
root.geometry("900x700")
for _ in range(60):
    page = tk.Frame(root)
    page.pack(**pick({}, {"fill": "both", "expand": True}))
    fill(page, 1)
    root.update()
    show(root)
    print()
    page.destroy()
`;

const ITEMS = `
canvas = tk.Canvas(root, width=200, height=200)
canvas.pack()
print(canvas.winfo_width(), canvas["width"])
root.update()
print(canvas.winfo_width(), root.winfo_height())
for _ in range(40):
    make = pick(canvas.create_rectangle, canvas.create_oval)
    item = make(upto(200) + pick(0, 0.5), upto(200), upto(200), upto(200), fill=pick("", "red"), wid=pick(1, 1, 3),
                outline=pick("black", "black", ""), tag=pick("a", "b", ("a", "c")))
    pick(canvas.tag_raise, canvas.tag_lower)(item, *pick((), (), (1,)))
    canvas.move(pick("a", item), 1, -2)
    print(item, canvas.coords(item), canvas.bbox(item), canvas.gettags(item))
print(canvas.create_line(10, 100, 190, 100), canvas.bbox(41), canvas.create_polygon(0, 0, 90, 10, 40, 80), canvas.bbox(42))
for _ in range(80):
    x, y = upto(200), upto(200)
    print(canvas.find_overlapping(x, y, x + upto(20), y + upto(20)), canvas.find_enclosed(x - 90, y - 90, x + 60, y + 60))
canvas.moveto(3, 20, 30); canvas.scale(4, 0, 0, 2, -1); canvas.dtag("c"); canvas.itemconfig(5, state="hidden")
print(canvas.coords(3), canvas.coords(4), canvas.find_withtag("c"), canvas.bbox(5), canvas.bbox("b"), canvas.find_all())
`;

const VALUES = `
words, count = tk.StringVar(value="a"), tk.IntVar()
label, entry = tk.Label(root, textvariable=count), tk.Entry(root, textvariable=words)
words.trace_add("write", lambda *_: print("written", words.get()))
entry.insert("end", "bcd"); entry.delete(0); entry.insert(1, "-"); count.set("7")
print(entry.get(), label["text"], count.get())
button = tk.Button(root, text="", command=lambda: print("pressed"))
print(repr(button["text"]), button.cget("state"), button["bg"])
button.invoke(); button["state"] = "disabled"; button.invoke()
tk.Radiobutton(root, variable=count, value=3).invoke(); print(count.get())
tk.Checkbutton(root, variable=count, onvalue=3, offvalue=5).invoke(); print(count.get())
cross, ring = tk.PhotoImage(width=9, height=7), tk.PhotoImage(name="ring", width=5, height=5)
cell = tk.Button(root); print(repr(cell["image"]))
cell["image"] = cross; print(cell["image"], cell["image"] == str(cross), cell["image"] == cross)
cell["image"] = "ring"; print(cell.cget("image"), ring)
root.after(30, print, "late"); root.after_cancel(root.after(10, print, "never")); root.after(5, print, "soon")
root.after(60, root.quit); root.mainloop()
label.pack()
for mistake in (button.grid, lambda: label.config(bg="reddish"), lambda: root.geometry("3 x 4"), lambda: label.ball):
    try:
        mistake()
    except (tk.TclError, AttributeError) as error:
        print(type(error).__name__, str(error)[:30])
`;

describe.skipIf(!hasRealWindow)("the stand-in answers as real Tk does under Xvfb", () => {
  test.each([
    ["where pack, grid and place put widgets", LAYOUTS, 60],
    ["about canvas items", ITEMS, 120],
    ["about variables, buttons, pictures, timers and mistakes", VALUES, 17],
  ])("%s", async (_title, program, leastLines) => {
    const real = await playInRealWindow(sourceOf(PRELUDE + program), [["end", "30"]]);
    const ours = await play(PRELUDE + program, async (game) => {
      await game.perform([{ do: "run", ms: 10_000 }]);
      return game.output;
    });
    expect(real.exitCode, real.output).toBe(0);
    expect(real.output.split("\n").length).toBeGreaterThan(leastLines);
    expect(ours.split("\n")).toEqual(real.output.split("\n"));
  });
});
