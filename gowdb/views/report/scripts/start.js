// Fill the sections that this report has, and open with an example in the panel.

const SECTIONS = {
  themes: themesSection,
  keyphrases: keyphrasesSection,
  trends: trendsSection,
  contrasts: contrastsSection,
  documents: documentsSection,
};
for (const section of document.querySelectorAll("section")) SECTIONS[section.id](section);

const example = mapWords[0] ?? report.keyphrases[0];
if (example) fillPanel(corpusTerm(example));
else panel.append(element("p.hint", {}, "Choose a word to see it here."));
