# Simulates the data in this folder and writes figures.csv: Rscript figures.R (phangorn 2.11.1).
library(phangorn)
set.seed(1)
tree <- read.tree(text = "((A:0.1,B:0.25):0.05,(C:0.3,D:0,E:0.02):0.15,((F:0.4,G:0.07):0,H:0.9):0.1);")
write.tree(tree, "tree.nwk")
spoiled <- function(name, unsure, ...) {
  cells <- toupper(as.character(simSeq(tree, l = 60, rate = 0.7, ...)))
  cells[sample(length(cells), 40)] <- sample(unsure, 40, replace = TRUE)
  writeLines(paste0(">", rownames(cells), "\n", apply(cells, 1, paste, collapse = "")), name)
  cells
}
dna <- phyDat(tolower(spoiled("dna.fasta", c("-", "N", "R", "Y", "B"))))
protein <- phyDat(spoiled("protein.fasta", c("-", "X", "B", "Z"), model = "WAG"), type = "AA")
states <- c("0", "1", "2")
characters <- phyDat(spoiled("morphology.fasta", "?", type = "USER", levels = states), "USER", states)
bf <- c(0.1, 0.2, 0.3, 0.4)
kappa <- c(1, 3.5, 1, 1, 3.5, 1)
models <- list(
  jc69 = list(dna), k2p = list(dna, Q = kappa), f81 = list(dna, bf = bf),
  hky = list(dna, bf = bf, Q = kappa), gtr = list(dna, bf = bf, Q = c(2, 5, 0.5, 1.5, 7, 1)),
  poisson = list(protein), jtt = list(protein, model = "JTT"), wag = list(protein, model = "WAG"),
  lg = list(protein, model = "LG"), mk = list(characters)
)
gamma <- list(k = 4, shape = 0.6)
additions <- list(list(), list(inv = 0.3), gamma, c(gamma, inv = 0.3))
rows <- expand.grid(addition = 1:4, family = names(models), stringsAsFactors = FALSE)
write.csv(data.frame(
  model = paste0(rows$family, c("", "+i", "+g", "+i+g")[rows$addition]),
  log_likelihood = mapply(
    function(f, a) do.call(pml, c(list(tree), models[[f]], additions[[a]]))$logLik,
    rows$family, rows$addition
  )
), "figures.csv", row.names = FALSE)
