"""From a table to X and y. Start at `model.build_model`.

choice      which columns are predictors
predictors  the columns of X that each predictor becomes
gaps        which rows are complete, and what goes with those that are not
"""
