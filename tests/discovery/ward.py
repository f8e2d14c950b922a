"""Ward's method, for squared distances. The tests add this one file to the package."""

from phylostep.methods.linkage.rule import Linkage


def least_variance(d_im, d_jm, d_ij, n_i, n_j, n_m):
    return ((n_i + n_m) * d_im + (n_j + n_m) * d_jm - n_m * d_ij) / (n_i + n_j + n_m)


RULE = Linkage(
    "ward",
    "Ward's method",
    least_variance,
    in_words="how much the spread within clusters would grow if the two were joined",
    as_a_slip="used Ward's formula",
)
