# Writes consensus.json, with simulated trees: Rscript consensus.R (made with ape 5.7).
library(ape)
set.seed(17)
quoted <- function(texts) paste0('"', texts, '"', collapse = ", ")
entry <- function(rooted) {
  usual <- rtree(10, rooted = rooted, br = NULL)
  texts <- sapply(1:9, function(.) {
    at <- sample(4:9, 1) + 0:1
    usual$tip.label[at] <- usual$tip.label[rev(at)]
    write.tree(usual)
  })
  trees <- read.tree(text = texts)
  found <- sapply(c(1, 0.5), function(p) write.tree(consensus(trees, p = p, rooted = rooted)))
  sprintf('{"trees": [%s],\n "strict": "%s",\n "majority": "%s"}', quoted(texts), found[1], found[2])
}
writeLines(c("[", paste(sapply(c(TRUE, FALSE), entry), collapse = ",\n"), "]"), "consensus.json")
