# Writes indices.csv from simulated.fasta: Rscript indices.R (made with phangorn 2.11.1).
library(phangorn)
dna <- read.phyDat("simulated.fasta", format = "fasta")
set.seed(1)
trees <- lapply(1:6, function(i) rtree(length(dna), tip.label = sample(names(dna)), br = NULL))
trees <- c(trees, list(di2multi(NJ(dist.hamming(dna)), 0.02)))
write.csv(data.frame(
  tree = sapply(trees, write.tree, digits = 3),
  score = sapply(trees, sankoff, dna),
  ci = sapply(trees, CI, dna),
  ri = sapply(trees, RI, dna)
), "indices.csv", row.names = FALSE)
