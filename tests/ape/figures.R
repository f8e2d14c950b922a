# Writes the CSV files in this folder from simulated.fasta: Rscript figures.R (made with ape 5.7).
library(ape)
dna <- read.FASTA("simulated.fasta")
for (model in c("N", "raw", "JC69", "K80")) {
  write.csv(as.matrix(dist.dna(dna, model, pairwise.deletion = TRUE)), paste0(model, ".csv"))
}
write.csv(cophenetic(bionj(dist.dna(dna, "K80", pairwise.deletion = TRUE))), "bionj_paths.csv")
