# Writes the CSV files in this folder from simulated.fasta: Rscript figures.R (made with ape 5.7).
library(ape)
dna <- read.FASTA("simulated.fasta")
for (model in c("N", "raw", "JC69", "K80", "F84", "TN93")) {
  write.csv(as.matrix(dist.dna(dna, model, pairwise.deletion = TRUE)), paste0(model, ".csv"))
}
for (model in c("JC69", "K80", "TN93")) {
  found <- dist.dna(dna, model, gamma = 0.7, pairwise.deletion = TRUE)
  write.csv(as.matrix(found), paste0(model, "_gamma.csv"))
}
write.csv(cophenetic(bionj(dist.dna(dna, "K80", pairwise.deletion = TRUE))), "bionj_paths.csv")
