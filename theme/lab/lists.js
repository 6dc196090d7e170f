// Read the lists and columns that a student types or pastes. Whatever could mean two things is queried, not guessed.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  const CHARACTERS_A_POINT = 200;
  const LONGEST_ROW = 1000;
  const MISSING = /^(|\*|\.|-|NA|N\/A|#N\/A)$/i;
  const INNER_COMMA = /(?<=\d),(?=\d)/g;
  // The dot in 1.200, which is a decimal point in London and groups thousands in Berlin.
  const OPEN_DOT = /(?<=(?<![\d.,])[1-9]\d{0,2})\.(?=\d{3}(?![\deE.]|,\d))/g;
  const OPEN_COMMA = /(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\deE])/;
  // A no-break space groups digits, so it separates nothing; nor does the space in "2 %".
  const SEPARATOR = /\s*;\s*|\s*,\s+|\s+,|[ \t\r\n]+(?![ \t\r\n]|[%$£€¥₹](?:[\s,;]|$))/;

  /** What is wrong, in words for the student. `doubt` is "commas" or "dots" if they must say what those mean. */
  class Problem extends Error {
    constructor(message, doubt = "") {
      super(message);
      this.doubt = doubt;
    }
  }

  const quoted = (text) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;
  const isNumber = (text) => Slopebook.numbers.readings(text).length > 0;
  const linesOf = (text) => text.split(/\r\n?|\n/).filter((line) => line.trim());

  /** How many decimals a value has. Every value that the lab holds is a decimal that ends. */
  function places(value) {
    let count = 0;
    for (let power = 1n; power % value.denominator; power *= 10n) count += 1;
    return count;
  }

  const decimal = (value) => Slopebook.numbers.machine(value, places(value));

  function withinLimits({ numerator, denominator }, limits) {
    const bound = 10n ** BigInt(limits.digits);
    return bound % denominator === 0n && numerator < bound * denominator && -numerator < bound * denominator;
  }

  /** One number. `where` is for the message, as in " in the x list". */
  function readValue(text, limits, where = "") {
    const [value, other] = Slopebook.numbers.readings(text);
    const subject = quoted(text) + where;
    if (!value) throw new Problem(text.trim() ? `${subject} is not a number.` : "Type a number.");
    if (text.includes("/")) throw new Problem(`Write ${subject} as a decimal.`);
    if (other) throw new Problem(`${subject} could be ${decimal(value)} or ${decimal(other)}.`, "commas");
    if (withinLimits(value, limits)) return value;
    throw new Problem(`${subject} has more than ${limits.digits} digits on one side of the point.`);
  }

  function refuseMany(count, limits) {
    if (count > limits.points) throw new Problem(`The lab takes at most ${lab.count(limits.points, "point")}.`);
  }

  /** An empty cell would put every later value beside the wrong partner. */
  function refuseGap(text, where) {
    const gap = /^[,;]|[,;]\s*[,;]|\n ?\r?\n|\t ?\t|\s{9}/.exec(text);
    if (!gap) return;
    const before = text.slice(0, gap.index).split(/[\s,;]/);
    throw new Problem(`There is a gap${where} ${gap.index ? `after ${quoted(before.at(-1))}` : "at its start"}.`);
  }

  const hasOpenDot = (word) => word.search(OPEN_DOT) >= 0;
  const showsPoint = (word) => /^[^.]*\.\d+[^.,]*$/.test(word) && !hasOpenDot(word);
  const showsComma = (word) => /,\d+[^.,]*$|\.\d{3}\./.test(word) && !OPEN_COMMA.test(word);

  /** Commas between digits are decimal points only where nothing else in the list speaks against it. */
  function doubtfulComma(text, words) {
    const plain = words.filter((word) => /\d,\d/.test(word) && !word.includes("."));
    const mixed = words.some(showsPoint) || /,\s|\s,/.test(text) || plain.some((word) => /,.*,/.test(word));
    // "1,3" on every line may as well be two columns.
    const paired = plain.length === words.length && linesOf(text).length === words.length && !text.includes(";");
    return (mixed || paired) && plain[0];
  }

  /** "1 800" on a line of its own, or the "000" of "2 000". */
  function splitNumber(text, words) {
    const lines = text.includes("\n") ? linesOf(text) : [];
    return lines.find((line) => /\d \d/.test(line) && isNumber(line)) ?? words.find((word) => /^0\d\d\b/.test(word));
  }

  /** A list's words, and any of them whose comma may be a separator. */
  function splitList(typed, where, limits) {
    refuseMany(typed.length / CHARACTERS_A_POINT, limits);
    // Runs of spaces go first, so that no pattern has a long run to search again and again.
    const text = typed
      .replace(/[^\S\r\n\t]{2,}/g, " ")
      .trim()
      .replace(/ ?[,;]$/, "");
    if (!text) return { text, words: [] };
    refuseGap(text, where);
    const pieces = text.split(SEPARATOR);
    const unspaced = pieces.length === 1 && text.includes(",") && !typed.includes(";");
    const words = unspaced ? text.split(",") : pieces;
    refuseMany(words.length, limits);
    const comma = unspaced ? isNumber(text) && text : doubtfulComma(text, words);
    return { text, words, comma, byCommas: unspaced || /,\s/.test(text) };
  }

  /** Whether the lists agree that the comma is their decimal mark. */
  function usesDecimalComma(lists) {
    const words = lists.flatMap((list) => list.words);
    return words.some(showsComma) && !words.some(showsPoint) && !lists.some((list) => list.comma || list.byCommas);
  }

  /** 1.200 is just over one, unless something hints at a thousand: commas, semicolons, or 950 beside it. */
  function refuseOpenDot({ text, words, byCommas }, lists, where) {
    const open = words.find(hasOpenDot);
    if (!open) return;
    const all = lists.flatMap((list) => list.words);
    const commas = all.some((word) => showsComma(word) || /\d,\d{3}\D*$/.test(word));
    const hundreds = !byCommas && words.some((word) => /^[^\d.,]*[1-9]\d\d\D*$/.test(word));
    const hinted = commas || hundreds || (text.includes(";") && !all.some(showsPoint));
    if (!hinted || words.some(showsPoint)) return;
    const meanings = [open, open.replace(".", "")].flatMap(Slopebook.numbers.readings).map(decimal);
    if (meanings.length) throw new Problem(`${quoted(open)}${where} could be ${meanings.join(" or ")}.`, "dots");
  }

  function readList({ text, words, comma }, decimalComma, where, limits) {
    if (comma) throw new Problem(`${quoted(comma)}${where} can be read in more than one way.`, "commas");
    const split = splitNumber(text, words);
    if (split) {
      throw new Problem(`${quoted(split)}${where} may be a number cut at its thousands. Keep it whole.`);
    }
    const plain = (word) => (isNumber(word) ? word.replaceAll(".", "").replace(/^([^,]*),([^,]*)$/, "$1.$2") : word);
    return words.map((word) => readValue(decimalComma ? plain(word) : word, limits, where));
  }

  /** Both lists, or the first thing wrong with them. */
  function readLists(lists, limits) {
    const [split, values] = [{}, {}];
    let axis;
    const where = () => ` in the ${axis} list`;
    try {
      for (axis of "xy") split[axis] = splitList(lists[axis], where(), limits);
      const both = Object.values(split);
      const decimalComma = usesDecimalComma(both);
      // Dots are asked about first, because settling the commas removes the hint that they give.
      if (!decimalComma) for (axis of "xy") refuseOpenDot(split[axis], both, where());
      for (axis of "xy") values[axis] = readList(split[axis], decimalComma, where(), limits);
    } catch (error) {
      if (error instanceof Problem) {
        return { x: [], y: [], problem: { message: error.message, doubt: error.doubt, axis } };
      }
      throw error;
    }
    const [nx, ny] = [values.x.length, values.y.length];
    if (nx === ny) return { ...values, problem: null };
    const [across, up] = [nx, ny].map((n) => lab.count(n, "value"));
    const message = `The x list has ${across} and the y list has ${up}. Each x needs one y.`;
    return { x: [], y: [], problem: { message, doubt: "", axis: nx < ny ? "x" : "y" } };
  }

  /** The cells of each line, if every line splits alike at one of `separators`. */
  function cellsOf(lines, separators) {
    for (const separator of separators) {
      const rows = lines.map((line) => (separator === " " ? line.trim().split(/ +/) : line.split(separator)));
      if (rows[0].length > 1 && rows.every((row) => row.length === rows[0].length)) return rows;
    }
    return null;
  }

  /** Pasted text as two lists, with any headings and a count of incomplete rows; null if it is not a table. */
  function readColumns(text, limits) {
    refuseMany(text.length / CHARACTERS_A_POINT / 2, limits);
    const lines = linesOf(text);
    refuseMany(lines.length - 1, limits);
    if (lines.length < 2 || lines.some((line) => line.length > LONGEST_ROW)) return null;
    const isWord = (cell) => !MISSING.test(cell) && !isNumber(cell);
    // "1,5" and "1 500" may each be one number, so such lines make a table only if some line cannot be.
    const loose = lines.some((line) => isWord(line.trim())) ? [/, ?(?=[^"]*$|"[^"]*"$)/, " "] : [];
    const cells = cellsOf(lines, ["\t", ";", ...loose]);
    if (!cells || (cells[0].length > 2 && !text.includes("\t"))) return null;
    if (cells[0].length > 2) throw new Problem(`That is ${cells[0].length} columns. Copy just two: x, then y.`);
    const rows = cells.map((row) => row.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")));
    const headings = rows[0].every(isWord) ? rows.shift() : ["x", "y"];
    const complete = rows.filter((row) => !row.some((cell) => MISSING.test(cell)));
    if (!complete.length) return null;
    // Semicolons keep a cell's comma inside it, but they also hint that 1.200 is a thousand.
    const end = text.includes(";") || complete.some((row) => row.join("").includes(",")) ? ";" : "";
    // Within one cell a space can only be grouping digits.
    const list = (column) => complete.map((row) => row[column].replaceAll(" ", "\u00a0") + end).join(" ");
    return { lists: { x: list(0), y: list(1) }, headings, dropped: rows.length - complete.length };
  }

  /** The list, rewritten so that its commas or dots can mean only what the student says they do. */
  function settle(text, doubt, meaning) {
    const marks = doubt === "dots" ? OPEN_DOT : INNER_COMMA;
    const settled = text.replace(marks, { separate: " ", decimal: ".", thousands: "" }[meaning]);
    // With a fourth decimal, 1.2000 cannot be a thousand.
    return meaning === "decimal" ? settled.replace(new RegExp(`${OPEN_DOT.source}\\d{3}`, "g"), "$&0") : settled;
  }

  Object.assign(lab, { Problem, places, decimal, withinLimits, linesOf });
  Object.assign(lab, { readValue, readLists, readColumns, settle });
}
