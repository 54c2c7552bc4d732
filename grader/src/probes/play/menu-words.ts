// The words of menus, in the languages that students most often write them in.

const PLAY =
  "jugar|iniciar|empezar|comenzar|continuar|jogar|come[cç]ar|jouer|commencer|d[ée]marrer|spielen|starten|spelen|gioca|giocare|" +
  "inizia|graj|oyna|ba[sş]la|mulai|chơi|bắt đầu|играть|начать|старт|грати|почати";
/** These scripts put no spaces between words. */
const PLAY_UNSPACED = "开始|開始|スタート|시작";

const wholeWord = (words: string): string => `(?<!\\p{L})(?:${words})(?!\\p{L})`;

/** "Press space to start", or a button named "Play". An end screen's "Play again" is not one. */
export const INVITATION = new RegExp(
  `${wholeWord(`start|begin|continue|play|${PLAY}`)}(?! (again|over|de nuevo|de novo|novamente|otra vez))|` +
    `(?<!重新|다시 )(${PLAY_UNSPACED})|^(submit|confirm)$`,
  "iu",
);
/** What a button that leads towards play may say. */
export const START_WORDS = /start|play|begin|easy|continue|new game|inici|f[aá]cil|nuevo juego|novo jogo|игра/i;
export const isStartLabel = (text: string): boolean =>
  (INVITATION.test(text) || /new game/i.test(text)) && !/how to/i.test(text);
export const ESCAPE_STARTS = /\besc(ape)?\b.{0,10}\bto (start|play|begin)/i;
/** The name of a button's picture file. */
export const START_PICTURE = /start|play(?!er)|begin|j[uo]gar|iniciar/i;
/** A menu's choice of a game for two. */
export const TWO_PLAYERS =
  /\b(2|two|dos|dois|deux|zwei)\W?(p\b|player|j[ou]gador|joueur|spieler)|multi\W?(player|j[ou]gador|joueur)|\b(pvp|duo|1 ?(vs?\.?|x) ?1)\b|\bvs?\W+(player|human|p2)|friend|2 игрок/i;
/** A button that leads away from the game. */
export const ASIDE =
  /quit|exit|options|settings|help|cr[eé]dit|salir|sair|op[cç][iõ]|ajustes|ayuda|ajuda|beenden|выход|настройки|退出|離開/i;

/** By a key's name, the other words for it. */
export const KEY_WORDS: Record<string, RegExp> = {
  return: /\b(enter|intro|entr[ée]e)\b/i,
  space: /spacebar|espa[cç]i?[oe]|espaciadora|leertaste|пробел|空格|空白/i,
};
