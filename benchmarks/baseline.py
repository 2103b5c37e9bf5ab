"""The yardstick: an RBF SVM as a plain Streamlit page, under the same tuned configuration."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.svm import SVC

st.set_page_config(layout="wide")
X, y = make_moons(200, noise=0.22, random_state=1)
C = 10 ** st.slider("log C", -1.0, 3.0, 0.0, 0.001)
model = SVC(C=C, gamma=2.0).fit(X, y)
xs, ys = np.linspace(-1.5, 2.5, 200), np.linspace(-1.25, 1.75, 200)
scores = model.decision_function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(200, 200)
field = go.Contour(x=xs, y=ys, z=scores, showscale=False)
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
st.plotly_chart(go.Figure([field, points], {"meta": str(C), "height": 560}), width=760)
