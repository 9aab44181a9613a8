import streamlit as st

st.title("Surveymix")
