// A rule for the linter: a JSDoc block has its prose and each tag on lines of their own, and types a function's
// parameters one by one. eslint-plugin-jsdoc has no rule for either.

/** The space before a tag that does not begin its line. */
const BEFORE_CROWDED_TAG = /(?<=[^\s*]) +(?=@[a-z]+\b)/g;
const WHOLE_SIGNATURE = /@type \{[(<]/;
const FUNCTION = /^\s*(export )?(async )?(function|const \w+ = (async )?\(|#?\w+\()/;

/** The comment as a block of several lines, with each tag at the start of one. */
function spreadOut(comment) {
  const margin = `\n${" ".repeat(comment.loc.start.column)} *`;
  const text = comment.value.replace(/^\*\s+(\* )?/, "").trimEnd();
  return `/**${margin} ${text.replaceAll(BEFORE_CROWDED_TAG, `${margin} `)}${margin}/`;
}

export default {
  meta: { fixable: "whitespace" },
  create: ({ sourceCode, report }) => ({
    Program() {
      for (const comment of sourceCode.getAllComments().filter(({ value }) => value.startsWith("*"))) {
        const { loc, range, value } = comment;
        if (value.search(BEFORE_CROWDED_TAG) >= 0) {
          const fix = (fixer) => fixer.replaceText(comment, spreadOut(comment));
          report({ loc, message: "Give the prose and each tag lines of their own.", fix });
        }
        if (WHOLE_SIGNATURE.test(value) && FUNCTION.test(sourceCode.text.slice(range[1]))) {
          report({ loc, message: "Type a function with @param and @returns." });
        }
      }
    },
  }),
};
