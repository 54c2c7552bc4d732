// Small scripts that take the place of libraries which only adorn a game.

const CONFETTI = `
  globalThis.confetti = Object.assign(async () => {}, { create: () => confetti, reset() {} });
  globalThis.JSConfetti = class { async addConfetti() {} clearCanvas() {} };`;

/** SweetAlert's boxes become the browser's own, so that their words are in the scene. */
const SWEET_ALERT = `
  globalThis.swal = globalThis.Swal = async (first, second = "") => {
    const { title = "", text = "", html = "" } = typeof first === "object" ? first : { title: first, text: second };
    await undefined;
    alert([title, text, html].join(" ").replace(/<[^<>]*>/g, " ").trim());
    return { isConfirmed: true, value: true };
  };
  Object.assign(Swal, { fire: Swal, mixin: () => Swal, close() {} });`;

export function findStandIn({ pathname }: URL): string | undefined {
  if (/confetti/i.test(pathname)) return CONFETTI;
  return /sweetalert/i.test(pathname) ? SWEET_ALERT : undefined;
}
