#!/bin/sh
# Writes dna.csv and protein.csv: IQ-TREE 2.0.7's fit of each model to data that ps.simulate made.
work=$(mktemp -d)
figures() {
  echo "model,log_likelihood,parameters,AIC,BIC" > "$1.csv"
  for family in $2; do
    for addition in "" +I +G +I+G; do
      iqtree2 -s "$1.fasta" -te tree.nwk -m "$family$addition" -me 0.0001 -nt 1 -seed 1 -pre "$work/fit" -redo -quiet
      pick() { grep "^$1" "$work/fit.iqtree" | sed 's/.*: *//; s/ .*//'; }
      echo "$family$addition,$(pick Log-likelihood.of),$(pick Number.of.free),$(pick Akaike),$(pick Bayesian)" >> "$1.csv"
    done
  done
}
figures dna "JC K2P F81 HKY GTR"
figures protein "Poisson JTT WAG LG"
