/** A small game that passes every check of style. Tests spoil it in one way at a time. */
export const sampleGame = `# Name: Sample Student (made up)
# A fox hunts a hen.
import random
import turtle

FIELD_SIZE = 400
EDGE = FIELD_SIZE / 2 - 5
FOX_STEP = 25
FONT = ("Arial", 12, "normal")


def make_animal(colour):
    """Give back a new animal that leaves no trail behind it."""
    animal = turtle.Turtle()
    animal.shape("turtle")
    animal.color(colour)
    animal.penup()
    return animal


def move_fox(fox, turn_angle):
    """Ask the player for one key and do what it stands for."""
    key = input("Key: ")
    if key == "w":
        fox.forward(FOX_STEP)
    elif key == "a":
        fox.left(turn_angle)


def keep_inside(animal):
    """Put an animal that has left the field back at a random place."""
    if abs(animal.xcor()) > EDGE or abs(animal.ycor()) > EDGE:
        new_x = random.uniform(-EDGE, EDGE)
        animal.goto(new_x, 0)


def show_turns(pen, turn_count):
    """Replace the old count with the present one."""
    pen.clear()
    pen.write(f"Turn {turn_count:.0f}", font=FONT)


def main():
    """Set the animals out and play until the hen is caught."""
    turn_angle = 60
    catch_radius = 15
    fox = make_animal("orange")
    hen = make_animal("brown")
    pen = make_animal("black")
    turn_count = 0
    while fox.distance(hen) > catch_radius:
        move_fox(fox, turn_angle)
        keep_inside(fox)
        turn_count += 1
        show_turns(pen, turn_count)


main()
`;

/** The sample with each pair's second text in the place of its first. */
export function changed(...edits: [string | RegExp, string][]): string {
  return edits.reduce((code, [from, to]) => {
    const next = code.replace(from, to);
    if (next === code) throw new Error(`The sample has no ${from}.`);
    return next;
  }, sampleGame);
}

/** The sample with `lines` before its first function. */
export function withTopLevel(lines: string, ...edits: [string | RegExp, string][]): string {
  return changed(["\n\ndef make_animal", `${lines}\n\n\ndef make_animal`], ...edits);
}
