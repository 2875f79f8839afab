"""The papers that methods cite. Several methods share one."""

BANDOS = (
    "Bandos AI, Rockette HE, Gur D. A permutation test sensitive to differences in areas for "
    "comparing ROC curves from a paired design. Stat Med. 2005;24(18):2873-2893."
)
CLOPPER_PEARSON = (
    "Clopper CJ, Pearson ES. The use of confidence or fiducial limits illustrated in the case of "
    "the binomial. Biometrika. 1934;26(4):404-413."
)
DELONG = (
    "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated "
    "receiver operating characteristic curves: a nonparametric approach. Biometrics. "
    "1988;44(3):837-845."
)
DONNER_ZOU = (
    "Donner A, Zou GY. Closed-form confidence intervals for functions of the normal mean and "
    "standard deviation. Stat Methods Med Res. 2012;21(4):347-359."
)
EFRON_TIBSHIRANI = (
    "Efron B, Tibshirani RJ. An Introduction to the Bootstrap. New York: Chapman & Hall; 1993."
)
HOTELLING = "Hotelling H. The generalization of Student's ratio. Ann Math Stat. 1931;2(3):360-378."
KORN_GRAUBARD = (
    "Korn EL, Graubard BI. Confidence intervals for proportions with small expected number of "
    "positive counts estimated from survey data. Surv Methodol. 1998;24(2):193-201."
)
MERCALDO = (
    "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with an emphasis to "
    "case-control studies. Stat Med. 2007;26(10):2170-2183."
)
NEWCOMBE = (
    "Newcombe RG. Confidence intervals for an effect size measure based on the Mann-Whitney "
    "statistic. Part 2: asymptotic methods and evaluation. Stat Med. 2006;25(4):559-573."
)
OBUCHOWSKI = (
    "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. Biometrics. "
    "1997;53(2):567-578."
)
SATTERTHWAITE = (
    "Satterthwaite FE. An approximate distribution of estimates of variance components. "
    "Biometrics Bull. 1946;2(6):110-114."
)
SIMEL = (
    "Simel DL, Samsa GP, Matchar DB. Likelihood ratios with confidence: sample size estimation "
    "for diagnostic test studies. J Clin Epidemiol. 1991;44(8):763-770."
)
VENKATRAMAN = (
    "Venkatraman ES. A permutation test to compare receiver operating characteristic curves. "
    "Biometrics. 2000;56(4):1134-1138."
)
VENKATRAMAN_BEGG = (
    "Venkatraman ES, Begg CB. A distribution-free procedure for comparing receiver operating "
    "characteristic curves from a paired experiment. Biometrika. 1996;83(4):835-848."
)
WILSON = (
    "Wilson EB. Probable inference, the law of succession, and statistical inference. "
    "J Am Stat Assoc. 1927;22(158):209-212."
)
ZOU_DONNER = (
    "Zou GY, Donner A. Construction of confidence limits about effect measures: a general "
    "approach. Stat Med. 2008;27(10):1693-1702."
)


BRIER = (
    "Brier GW. Verification of forecasts expressed in terms of probability. Mon Weather Rev. "
    "1950;78(1):1-3."
)
HOLM = (
    "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat. "
    "1979;6(2):65-70."
)
MCCLISH = "McClish DK. Analyzing a portion of the ROC curve. Med Decis Making. 1989;9(3):190-195."
VICKERS_ELKIN = (
    "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction "
    "models. Med Decis Making. 2006;26(6):565-574."
)
YOUDEN = "Youden WJ. Index for rating diagnostic tests. Cancer. 1950;3(1):32-35."
