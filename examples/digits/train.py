"""Trains a small network on scikit-learn's handwritten digits, and saves it as model.joblib."""

import joblib
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

images, labels = load_digits(return_X_y=True)
train_images, test_images, train_labels, test_labels = train_test_split(images / 16, labels, random_state=0)
model = MLPClassifier(hidden_layer_sizes=(256, 256), batch_size=16, random_state=0)
for epoch in range(1, 21):
    model.partial_fit(train_images, train_labels, classes=range(10))
    print(f"epoch {epoch:2}  loss {model.loss_:.4f}  accuracy {model.score(test_images, test_labels):.3f}")
joblib.dump(model, "model.joblib")
print("saved model.joblib")
