# Writes fitted.csv in this folder from K80.csv: Rscript fitting.R (made with ape 5.7 and phangorn).
suppressMessages(library(phangorn))
d <- as.dist(as.matrix(read.csv("K80.csv", row.names = 1, check.names = FALSE)))
set.seed(1)
fitted <- function(tree, weights) {
  design <- designTree(tree)
  in_order <- as.vector(as.dist(as.matrix(d)[tree$tip.label, tree$tip.label]))
  fit <- lm.wfit(design, in_order, weights(in_order))
  list(tree = write.tree(tree), total = sum(fit$coefficients), squares = sum(fit$weights * fit$residuals^2))
}
measured <- function(tree) {
  squares <- sum((cophenetic(tree)[labels(d), labels(d)] - as.matrix(d))^2) / 2
  list(tree = write.tree(tree, digits = 15), total = sum(tree$edge.length), squares = squares)
}
any_tree <- rtree(attr(d, "Size"), rooted = FALSE, tip.label = labels(d), br = NULL)
rows <- list(
  ordinary = fitted(any_tree, function(d) d^0),
  fitch_margoliash = fitted(any_tree, function(d) 1 / d^2),
  nnls = measured(nnls.tree(d, nj(d), method = "unrooted", trace = 0)),
  ols = measured(fastme.ols(d, nni = TRUE)),
  balanced = measured(fastme.bal(d, nni = TRUE, spr = FALSE, tbr = FALSE))
)
write.csv(do.call(rbind, lapply(rows, as.data.frame)), "fitted.csv")
