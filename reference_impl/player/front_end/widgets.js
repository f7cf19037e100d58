// The widgets, by the `kind` that Python gives them.
import { Player } from "./player.js";
import { Question } from "./question.js";

export const WIDGETS = { player: Player, question: Question };
